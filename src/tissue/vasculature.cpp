#include "tissue/vasculature.hpp"

#include "world/check.hpp"

namespace cruor::tissue {
namespace {

constexpr float most_beads = 20000;

bool anywhere(Vec3f /*center*/) { return true; }

/// Points along a path, at most `spacing` apart.
std::vector<Vec3f> subdivided(const std::vector<Vec3f>& path, float spacing) {
  std::vector<Vec3f> points{path.front()};
  for (std::size_t k = 1; k < path.size(); ++k) {
    const Vec3f along = path[k] - path[k - 1];
    const int parts = static_cast<int>(std::ceil(length(along) / spacing));
    for (int part = 1; part <= parts; ++part) {
      points.push_back(path[k - 1] + static_cast<float>(part) / static_cast<float>(parts) * along);
    }
  }
  return points;
}

bool is_inside(const Voxels& grid, Vec3f point) {
  const int carrier = grid.nearest(point, grid.lattice.width(), anywhere);
  if (carrier < 0) return false;
  for (int index = grid[carrier].first_face; index >= 0; index = grid.faces[index].next) {
    const Face& face = grid.faces[index];
    if (dot(point - grid.point_of(face), face.normal) > 0) return false;
  }
  return true;
}

/// The path, with what is outside the tissue laid on its surface.
std::vector<Vec3f> draped(const std::vector<Vec3f>& path, const Voxels& grid,
                          const Boundary& boundary) {
  const float voxel = grid.lattice.width();
  std::vector<Vec3f> points = subdivided(path, voxel);
  std::vector<std::size_t> outside;
  for (std::size_t k = 0; k < points.size(); ++k) {
    if (!is_inside(grid, points[k])) outside.push_back(k);
  }
  // The nearest point jumps from crown to crown, so the path is eased and laid down again.
  for (int round = 0; round < 3; ++round) {
    for (int easing = 0; easing < (round == 0 ? 0 : 3); ++easing) {
      for (const std::size_t k : outside) {
        if (k > 0 && k + 1 < points.size()) points[k] = 0.5F * (points[k - 1] + points[k + 1]);
      }
    }
    Vec3f normal{};
    for (const std::size_t k : outside) points[k] = boundary.nearest(points[k], normal).rest;
  }
  std::vector<Vec3f> distinct{points.front()};
  for (const Vec3f& point : points) {
    if (length(point - distinct.back()) > 0.25F * voxel) distinct.push_back(point);
  }
  return distinct;
}

Vec3f position_of(const Anchor& bead, const Voxels& grid, const Elements& body) {
  return body.position(grid[bead.voxel].element, bead.rest);
}

}  // namespace

void Vasculature::lay(const std::string& place, const TissueDefinition& tissue, const Voxels& grid,
                      const Boundary& boundary) {
  vessels_ = tissue.vessels;
  const Lattice& lattice = grid.lattice;
  const Vec3f size = times(cast<float>(lattice.counts), lattice.spacing);
  const Bounds<float> around = Bounds<float>{{}, size}.grown(0.5F * largest(size));
  for (std::size_t index = 0; index < vessels_.size(); ++index) {
    const std::string at = indexed(place + ".vessels", index) + ".path";
    std::vector<Vec3f> path;
    float total = 0;
    for (const Vec3d& point : vessels_[index].path) {
      const Vec3f local = lattice.to_local(point);
      if (!around.contains(local)) {
        throw InputError(indexed(at, path.size()), "is far outside the tissue");
      }
      if (!path.empty()) total += length(local - path.back());
      path.push_back(local);
    }
    if (total > most_beads * lattice.width()) throw InputError(at, "is over 10,000 elements long");
    Run run{static_cast<int>(index)};
    for (const Vec3f& point : subdivided(draped(path, grid, boundary), 0.5F * lattice.width())) {
      // Where it bridges a fold it needs no bead.
      const int carrier = grid.nearest(point, 2 * lattice.width(), anywhere);
      if (carrier >= 0) run.beads.push_back({point, carrier});
    }
    if (run.beads.size() < 2) throw InputError(at, "has no length in or on the tissue");
    runs_.push_back(std::move(run));
  }
  as_laid_ = runs_;
}

void Vasculature::lay_as(const Vasculature& other, const TissueDefinition& tissue) {
  vessels_ = tissue.vessels;
  runs_ = as_laid_ = other.as_laid_;
}

bool Vasculature::cut(const Sweep& sweep, const Voxels& grid, const Elements& body) {
  const std::uint64_t before = openings_;
  const float voxel = grid.lattice.width();
  // What a cut leaves beyond itself goes to the end of the list, and is tried in its turn.
  for (std::size_t index = 0; index < runs_.size(); ++index) {
    const Run& run = runs_[index];
    const auto radius = static_cast<float>(vessels_[run.vessel].diameter / 2);
    for (std::size_t bead = 0; bead + 1 < run.beads.size(); ++bead) {
      const Anchor &from = run.beads[bead], &to = run.beads[bead + 1];
      const float span = length(to.rest - from.rest);
      if (!sweep.passes(position_of(from, grid, body), radius + 2 * (span + voxel))) continue;
      const auto crossing = sweep.crossing(from, to, radius);
      if (!crossing) continue;
      // A blade that lingers in its own cut does not make another.
      const Vec3f point = from.rest + crossing->share * (to.rest - from.rest);
      if ((run.front.id != 0 && length(point - run.beads.front().rest) < 0.5F * voxel) ||
          (run.back.id != 0 && length(point - run.beads.back().rest) < 0.5F * voxel)) {
        continue;
      }
      sever(index, bead, *crossing, grid);
      break;
    }
  }
  return openings_ != before;
}

void Vasculature::sever(std::size_t run, std::size_t bead, const Sweep::Crossing& crossing,
                        const Voxels& grid) {
  Run& near = runs_[run];
  const Anchor from = near.beads[bead], to = near.beads[bead + 1];
  const Vec3f along = to.rest - from.rest, point = from.rest + crossing.share * along;
  const Vec3f normal = dot(crossing.normal, along) > 0 ? crossing.normal : -crossing.normal;
  Run far{near.vessel, {{point, to.voxel}}, {++openings_, -normal}, near.back};
  far.beads.insert(far.beads.end(), near.beads.begin() + static_cast<std::ptrdiff_t>(bead) + 1,
                   near.beads.end());
  near.beads.resize(bead + 1);
  near.beads.push_back({point, from.voxel});
  near.back = {++openings_, normal};

  // A bead's voxel may have its centre on the other side.
  const float reach = 2 * grid.lattice.width();
  const auto keep_behind = [&](Run& side, Vec3f outward) {
    for (Anchor& own : side.beads) {
      if (length(own.rest - point) > reach) continue;
      const int carrier = grid.nearest(
          own.rest, reach, [&](Vec3f center) { return dot(center - point, outward) < 0; });
      if (carrier >= 0) own.voxel = carrier;
    }
  };
  keep_behind(near, normal);
  keep_behind(far, -normal);
  runs_.push_back(std::move(far));
}

bool Vasculature::clear(const Voxels& grid, const Elements& body, Vec3f tip, float radius) {
  // Without this, an end that lies on the sphere would be cut afresh in every step.
  const float slack = 0.05F * grid.lattice.width();
  // A bead whose voxel has just gone passes to a neighbour, unless it was in the sphere itself.
  const auto survives = [&](Anchor& bead) {
    const bool in_sphere = length(position_of(bead, grid, body) - tip) < radius - slack;
    if (!in_sphere && !grid[bead.voxel].present() && radius > 0) {
      const int carrier = grid.nearest(bead.rest, grid.lattice.width(), anywhere);
      if (carrier >= 0) bead.voxel = carrier;
    }
    return !in_sphere && grid[bead.voxel].present();
  };
  // The bead next to what is kept is drawn back to the sphere, to end it on the cavity's wall.
  const auto open = [&](const Anchor& kept, Anchor& gone) {
    const Vec3f inward = tip - position_of(kept, grid, body), along = gone.rest - kept.rest;
    const float outside = length(inward) - radius;
    const float drop = length(inward) - length(tip - position_of(gone, grid, body));
    const bool meets = radius > 0 && outside > 0 && drop > outside;
    const Vec3f normal = body.gradient(grid[kept.voxel].element).transposed(unit(inward));
    gone = {kept.rest + (meets ? outside / drop : 0) * along, kept.voxel};
    return Opening{++openings_, unit(radius > 0 ? normal : along)};
  };
  bool changed = false;
  for (std::size_t index = 0; index < runs_.size(); ++index) {
    Run& run = runs_[index];
    const auto first_gone = std::find_if_not(run.beads.begin(), run.beads.end(), survives);
    if (first_gone == run.beads.end()) continue;
    changed = true;
    const auto next_kept = std::find_if(first_gone + 1, run.beads.end(), survives);
    Run far{run.vessel, {next_kept - 1, run.beads.end()}, {}, run.back};
    if (far.beads.size() >= 2) far.front = open(far.beads[1], far.beads[0]);
    if (first_gone != run.beads.begin()) run.back = open(*(first_gone - 1), *first_gone);
    run.beads.erase(first_gone + 1, run.beads.end());
    if (far.beads.size() >= 2) runs_.push_back(std::move(far));
  }
  std::erase_if(runs_, [](const Run& run) { return run.beads.size() < 2; });
  return changed;
}

void Vasculature::follow(const Voxels& grid, const Elements& body) {
  ends_.clear();
  for (const Run& run : runs_) {
    // Blood comes in where the path ends, so only a run with one opening bleeds.
    if ((run.front.id == 0) == (run.back.id == 0)) continue;
    const bool at_front = run.front.id != 0;
    const Opening& opening = at_front ? run.front : run.back;
    const std::size_t last = run.beads.size() - 1, inward = min<std::size_t>(2, last);
    const Anchor& end = run.beads[at_front ? 0 : last];
    if (!body.supplied(grid[end.voxel].element)) continue;
    const Vec3f along = end.rest - run.beads[at_front ? inward : last - inward].rest;
    ends_.push_back({opening.id,
                     run.vessel,
                     {grid.lattice.to_world(end.rest), cast<double>(opening.normal), end.voxel},
                     cast<double>(unit_or(along, opening.normal)),
                     vessels_[run.vessel].diameter,
                     vessels_[run.vessel].pressure});
  }
  std::sort(ends_.begin(), ends_.end(),
            [](const VesselEnd& a, const VesselEnd& b) { return a.id < b.id; });
}

std::vector<VesselRun> Vasculature::runs(const Voxels& grid, const Elements& body) const {
  std::vector<VesselRun> result;
  for (const Run& run : runs_) {
    VesselRun& shown = result.emplace_back(VesselRun{run.vessel});
    for (const Anchor& bead : run.beads) {
      shown.path.push_back(grid.lattice.to_world(position_of(bead, grid, body)));
    }
  }
  return result;
}

}  // namespace cruor::tissue
