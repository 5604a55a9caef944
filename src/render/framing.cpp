#include "render/framing.hpp"

#include <algorithm>
#include <set>

#include "render/appearances.hpp"
#include "render/boxes.hpp"

namespace cruor {
namespace {

constexpr double degree = pi / 180;
constexpr double strays =
    0.03;  ///< the share of the liquid that may be out of the picture, on each side
constexpr double least_height = 32;  ///< of the picture, in spacings
constexpr double widest_fov = 80 * degree;

bool ray_meets(const Region& solid, Vec3f from, Vec3f direction, float reach) {
  const Collider& shape = solid.collider();
  const Vec3f to = from + reach * direction;
  if (!shape.is_mesh()) return enters(shape.convex, from, to);
  float limit = 1;
  shape.mesh.search(
      limit,
      [&](const Bounds<float>& box) {
        float enter = 0, leave = reach;
        for (int axis = 0; axis < 3; ++axis) {
          const float pace = std::copysign(max(abs(direction[axis]), 1e-9F), direction[axis]);
          const float low = (box.low[axis] - from[axis]) / pace;
          const float high = (box.high[axis] - from[axis]) / pace;
          enter = max(enter, pace > 0 ? low : high);
          leave = min(leave, pace > 0 ? high : low);
        }
        return enter <= leave ? 0.0F : huge;
      },
      [&](const Triangle& triangle) {
        if (triangle.crossed_by(from, to, shape.slack())) limit = -1;
      });
  return limit < 0;
}

/// The value that a share of the rest lie below.
double quantile(std::vector<double> values, double share) {
  const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

class Framer {
 public:
  Framer(const CameraDefinition& camera, const Action& action, const Layout& layout)
      : camera_(camera),
        action_(action),
        layout_(layout),
        up_(unit(camera.up.value_or(cast<double>(layout.up)))),
        aspect_(1.0 * camera.resolution[0] / camera.resolution[1]) {
    std::vector<Vec3d> points;
    for (const Glimpse& glimpse : action.glimpses) {
      for (const Vec3f& point : glimpse.points) points.push_back(cast<double>(point));
    }
    point_count_ = points.size();
    for (int axis = 0; axis < 3 && !points.empty(); ++axis) {
      const auto [low, high] = range(points, [&](Vec3d point) { return point[axis]; });
      bounds_.low[axis] = static_cast<float>(low);
      bounds_.high[axis] = static_cast<float>(high);
    }
    choose_landmarks();
  }

  Viewpoint frame() const {
    if (camera_.position) return aim_from(*camera_.position);
    const Vec3d front = unit_or(Vec3d{0, 0, 1} - up_.z * up_, Vec3d{0, -1, 0});
    const Vec3d right = cross(up_, front);
    Viewpoint best;
    double best_merit = -1;
    for (const int elevation : {18, 30, 42, 54, 66}) {
      for (const int azimuth : {22, 45, 68, 112, 135, 158, 202, 225, 248, 292, 315, 338}) {
        const Vec3d level = std::cos(azimuth * degree) * front + std::sin(azimuth * degree) * right;
        const Vec3d back =
            std::cos(elevation * degree) * level + std::sin(elevation * degree) * up_;
        const Sight sight = look_along(back);
        const Viewpoint view = fit(sight.points, back);
        // Other things being equal, a three-quarter view from the front shows form best.
        const double liking = std::exp(-square((elevation - usual_elevation_) / 45.0)) *
                              (1 + 0.1 * std::cos((azimuth - 35) * degree));
        const double merit = liking * square(sight.clearness) * coverage(sight.points, view);
        if (merit <= best_merit) continue;
        best_merit = merit;
        best = view;
      }
    }
    return move_into_cavity(best);
  }

 private:
  struct Sight {
    std::vector<Vec3d> points;
    double clearness = 1;
  };

  Vec3d in_world(Vec3f point) const { return layout_.origin + cast<double>(point); }

  /// The sources, the liquid at the start and the part of a tank that it reaches are always shown.
  /// With no liquid, the solids are.
  void choose_landmarks() {
    for (const Vec3f& opening : action_.openings) landmarks_.push_back(in_world(opening));
    for (const Vec3f& point : action_.glimpses.front().points)
      landmarks_.push_back(in_world(point));
    for (std::size_t k = 0; k < layout_.solids.size(); ++k) {
      const SolidDefinition& solid = layout_.definition.solids[k];
      const bool is_tank = solid.hollow && solid.appearance.kind == SolidKind::glass;
      if (std::holds_alternative<Plane>(solid.shape) || (point_count_ > 0 && !is_tank)) continue;
      Bounds<float> box = layout_.solids[k].bounds();
      if (point_count_ > 0) {
        box = box.clipped(bounds_.grown(0.15F * largest(bounds_.size())));
        usual_elevation_ = 0;
        margin_ = 1.04;
      }
      if (box.empty()) continue;
      for (const Vec3f& corner : corners_of(box)) landmarks_.push_back(in_world(corner));
    }
    if (point_count_ == 0 && landmarks_.empty()) landmarks_.push_back(layout_.origin);
  }

  bool is_seen(Vec3f point, Vec3d back, double time) const {
    for (std::size_t k = 0; k < layout_.solids.size(); ++k) {
      const SolidDefinition& solid = layout_.definition.solids[k];
      const Region& region = layout_.solids[k];
      if (!is_opaque(solid.appearance.kind.value()) || (solid.hollow && region.has_inside())) {
        continue;
      }
      const Pose<float> pose = layout_.pose(k, time);
      if (ray_meets(region, pose.to_local(point), pose.rotation.inverse()(cast<float>(back)),
                    4 * length(bounds_.size()) + 200 * layout_.spacing)) {
        return false;
      }
    }
    return true;
  }

  /// The near walls of a cavity are not drawn, so a wound there would seem to hang in the air.
  bool is_on_near_wall(Vec3f point, Vec3d back) const {
    return std::ranges::any_of(layout_.solids, [&](const Region& solid) {
      const Wall wall = solid.nearest(point);
      return solid.collider().hollow && wall.distance < layout_.spacing &&
             dot(cast<double>(wall.normal), back) < 0.4;
    });
  }

  Sight look_along(Vec3d back) const {
    Sight sight;
    for (const Glimpse& glimpse : action_.glimpses) {
      for (const Vec3f& point : glimpse.points) {
        if (is_seen(point, back, glimpse.time)) sight.points.push_back(in_world(point));
      }
    }
    const auto openings = std::ranges::count_if(action_.openings, [&](Vec3f opening) {
      return is_seen(opening, back, 0) && !is_on_near_wall(opening, back);
    });
    sight.clearness = (1.0 + sight.points.size()) / (1.0 + point_count_) *
                      square((0.2 + openings) / (0.2 + action_.openings.size()));
    if (sight.points.empty()) {
      sight.points.push_back(point_count_ > 0 ? in_world(bounds_.center()) : landmarks_.front());
    }
    return sight;
  }

  /// The range of a measure over the landmarks, and over the points but for a few strays.
  template <class Measure>
  std::pair<double, double> range(const std::vector<Vec3d>& points, Measure measure) const {
    std::vector<double> values(points.size());
    std::ranges::transform(points, values.begin(), measure);
    std::pair ends{quantile(values, strays), quantile(values, 1 - strays)};
    for (const Vec3d& point : landmarks_) {
      ends = {min(ends.first, measure(point)), max(ends.second, measure(point))};
    }
    return ends;
  }

  Vec3d middle(const std::vector<Vec3d>& points, const std::array<Vec3d, 3>& axes) const {
    Vec3d sum = layout_.origin;
    for (const Vec3d& axis : axes) {
      const auto [low, high] =
          range(points, [&](Vec3d point) { return dot(point - layout_.origin, axis); });
      sum += 0.5 * (low + high) * axis;
    }
    return sum;
  }

  /// Half the height of the smallest picture that holds a point, in the plane of the point.
  double height_for(Vec3d offset, const std::array<Vec3d, 3>& axes) const {
    return margin_ *
           (action_.grain + max(abs(dot(offset, axes[0])) / aspect_, abs(dot(offset, axes[1]))));
  }

  Viewpoint fit(const std::vector<Vec3d>& points, Vec3d back) const {
    const std::array axes = Viewpoint{back, {}, up_}.axes();
    const Vec3d target = camera_.target.value_or(middle(points, axes));
    const double fov = camera_.fov.value_or(usual_fov), slope = std::tan(fov / 2);
    const auto distance_for = [&](Vec3d point) {
      return dot(point - target, back) + height_for(point - target, axes) / slope;
    };
    const double distance =
        max(range(points, distance_for).second, least_height / 2 * layout_.spacing / slope);
    return {target + distance * back, target, up_, fov};
  }

  /// A measure of how much of the picture the points fill.
  double coverage(const std::vector<Vec3d>& points, const Viewpoint& view) const {
    const std::array axes = view.axes();
    const double cell = view.half_height() / 10;
    std::set<std::pair<long, long>> cells;
    for (const Vec3d& point : points) {
      cells.emplace(std::lround(dot(point - view.target, axes[0]) / cell),
                    std::lround(dot(point - view.target, axes[1]) / cell));
    }
    return static_cast<double>(cells.size());
  }

  Viewpoint aim_from(Vec3d position) const {
    const Vec3d rough = point_count_ > 0 ? in_world(bounds_.center()) : landmarks_.front();
    const std::vector<Vec3d> points = look_along(unit(position - rough)).points;
    Viewpoint view{position, middle(points, Viewpoint{position, rough, up_}.axes()), up_};
    if (view.distance() < layout_.spacing) view.target = position - layout_.spacing * up_;
    // The middle in perspective is that of the points as they fall on a sphere about the camera.
    std::vector<Vec3d> seen = points;
    for (Vec3d& point : seen) point = position + view.distance() * unit(point - position);
    view.target = camera_.target.value_or(
        position + view.distance() * unit(middle(seen, view.axes()) - position));
    const std::array axes = view.axes();
    const auto slope_for = [&](Vec3d point) {
      const double depth = max(dot(position - point, axes[2]), 1.0 * layout_.spacing);
      return height_for(point - position, axes) / depth;
    };
    const double slope =
        max(range(points, slope_for).second, least_height / 2 * layout_.spacing / view.distance());
    view.fov = camera_.fov.value_or(clamp(2 * std::atan(slope), degree, widest_fov));
    return view;
  }

  /// From inside an opaque cavity, its walls fill the picture, as they would a surgeon's view.
  Viewpoint move_into_cavity(const Viewpoint& view) const {
    const Vec3d back = view.axes()[2];
    for (std::size_t k = 0; k < layout_.solids.size() && !camera_.fov; ++k) {
      const SolidDefinition& solid = layout_.definition.solids[k];
      const auto is_free = [&](double distance) {
        return !layout_.solids[k].contains(layout_.place(view.target + distance * back));
      };
      if (!solid.hollow || !is_opaque(solid.appearance.kind.value()) || !is_free(0)) continue;
      double distance = view.distance();
      while (distance > layout_.spacing && !is_free(distance)) distance *= 0.97;
      const Viewpoint inside = aim_from(view.target + distance * back);
      if (inside.fov < widest_fov) return inside;
    }
    return view;
  }

  const CameraDefinition& camera_;
  const Action& action_;
  const Layout& layout_;
  Vec3d up_;
  double aspect_;
  Bounds<float> bounds_;
  std::size_t point_count_ = 0;
  std::vector<Vec3d> landmarks_;
  /// A trickle makes sense only with some of what it runs over.
  double margin_ = layout_.definition.fluids.empty() ? 1.4 : 1.3;
  int usual_elevation_ = shows_blood(layout_.definition) ? 45 : 25;  ///< deg
};

}  // namespace

Viewpoint frame_action(const CameraDefinition& camera, const Action& action, const Layout& layout) {
  return Framer(camera, action, layout).frame();
}

}  // namespace cruor
