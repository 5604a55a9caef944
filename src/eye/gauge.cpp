#include "eye/gauge.hpp"

#include <cmath>
#include <stdexcept>

#include "eye/fitted_line.hpp"
#include "eye/posture.hpp"
#include "state/archive.hpp"

namespace cruor {

const char* name_of(BreakMargin::Verdict verdict) {
  constexpr const char* names[] = {"covered", "uncertain", "exposed"};
  return names[static_cast<int>(verdict)];
}

EyeGauge::EyeGauge(const EyeDefinition& eye, const WorldDefinition& world)
    : eye_(eye),
      cavity_(eye),
      fundus_(cavity_),
      finder_(cavity_, world.spacing),
      spacing_(world.spacing),
      agent_(static_cast<int>(
          std::ranges::find(world.materials, eye.agent, &MaterialDefinition::name) -
          world.materials.begin())),
      keyframes_{{0, {}, {}}} {
  for (const InterfaceDefinition& pair : world.interfaces) {
    if (std::ranges::is_permutation(pair.between, std::array{eye.agent, eye.liquid})) {
      const double angle = pair.contact_angle.value_or(pi / 2);
      contact_angle_ = pair.through == eye.agent ? pi - angle : angle;
    }
  }
  for (const MaterialDefinition& material : world.materials) {
    if (material.is_gas && material.name == eye.agent)
      gas_viscosity_ = static_cast<float>(material.viscosity);
  }
  for (const MotionKey& key : saccade_keys(eye))
    keyframes_.push_back({key.time, {}, key.rotate.angle * key.rotate.axis});
}

void EyeGauge::observe(std::vector<Particle> particles, double time) {
  const Motion motion{keyframes_.data(), static_cast<int>(keyframes_.size()), cavity_.pivot()};
  const Pose<double> pose = motion.pose_at(time);
  // Thick oil slips past a turning wall by less than the wall's speed changes in a step. So the
  // slip is taken from how far each particle has come in the eye's frame.
  std::unordered_map<std::uint32_t, Vec3d> places;
  for (Particle& particle : particles) {
    particle.position = places[particle.id] = pose.to_local(particle.position);
    if (particle.material == agent_)
      particle.viscosity = gas_viscosity_.value_or(particle.viscosity);
    const auto last = last_places_.find(particle.id);
    const bool has_come = last != last_places_.end() && time > last_time_;
    particle.velocity =
        has_come ? cast<float>((particle.position - last->second) / (time - last_time_)) : Vec3f{};
  }
  last_places_ = std::move(places);
  last_time_ = time;
  samples_.add(std::move(particles), agent_, finder_, spacing_);
}

void EyeGauge::exchange(const Archive& archive) {
  using Place = std::pair<std::uint32_t, Vec3d>;
  std::vector<Place> places(last_places_.begin(), last_places_.end());
  std::ranges::sort(places, {}, &Place::first);
  archive.value("time", last_time_)
      .table("places", places)("id", &Place::first)("at", &Place::second);
  if (archive.is_reading()) last_places_ = {places.begin(), places.end()};
}

Coverage EyeGauge::take_coverage() {
  if (samples_.moments == 0) throw std::logic_error("the gauge has observed nothing");
  Coverage coverage{.fill = samples_.agent / max(samples_.agent + samples_.liquid, 1.0),
                    .pocket_volume = samples_.liquid / samples_.moments * std::pow(spacing_, 3),
                    .bubbles = samples_.bubbles,
                    .outside = samples_.outside};
  if (samples_.agent > 0 && samples_.liquid > 0) {
    coverage.axis =
        unit(samples_.agent_sum / samples_.agent - samples_.liquid_sum / samples_.liquid);
    coverage.pocket_depth = pocket_depth(coverage.axis);
    coverage.is_resolved = min(samples_.agent_reach, samples_.liquid_reach) > 1.5 * spacing_;
  }
  measure_contact(coverage);
  measure_shear(coverage);
  samples_ = {};
  return coverage;
}

void EyeGauge::measure_contact(Coverage& coverage) const {
  const FittedLine line(fundus_, samples_, spacing_, contact_angle_);
  double retina = 0, wall = 0;
  for (int node = 0; node < Fundus::size; ++node) {
    const auto [position, area] = fundus_[node];
    const double margin = coverage.margins.emplace_back(line.margin_at(position).distance);
    const double touched = area * clamp(0.5 + margin / sqrt(area), 0.0, 1.0);
    wall += area;
    coverage.wall_share += touched;
    if (!Fundus::is_retina(node)) continue;
    retina += area;
    coverage.retina_share += touched;
  }
  coverage.retina_share /= retina;
  coverage.wall_share /= wall;
  coverage.arc = 2 * std::acos(1 - 2 * coverage.wall_share);
  for (const RetinalBreak& tear : eye_.breaks) {
    const auto [distance, uncertainty] = line.margin_at(cavity_.place_of(tear));
    coverage.breaks.push_back({distance - tear.diameter / 2, uncertainty});
  }
}

/// The particles' stresses are averaged as vectors, so that their jitter cancels.
void EyeGauge::measure_shear(Coverage& coverage) const {
  const PointGrid grid(samples_.wall, 2 * spacing_);
  double retina = 0;
  for (int node = 0; Fundus::is_retina(node); ++node) {
    Vec3d sum{};
    double total = 1e-30;
    grid.for_each_near(fundus_[node].position, [&](int k, double nearness) {
      sum += square(nearness) * samples_.wall[k].stress;
      total += square(nearness);
    });
    coverage.peak_shear = max(coverage.peak_shear, length(sum) / total);
    coverage.mean_shear += fundus_[node].area * length(sum) / total;
    retina += fundus_[node].area;
  }
  coverage.mean_shear /= retina;
}

/// Fits a paraboloid to the interface around the axis, leaving out specks that lie away from it.
double EyeGauge::pocket_depth(Vec3d axis) const {
  const Vec3d floor = finder_.hit(cavity_.bounds().center(), -axis);
  struct Point {
    double height, off, weight;  ///< `off` is the square of its distance from the axis
  };
  std::vector<Point> points;
  for (const InterfaceSample& sample : samples_.interface) {
    const double height = dot(sample.position - floor, axis);
    const double off =
        (length_squared(sample.position - floor) - square(height)) / square(4 * spacing_);
    if (off < 1) points.push_back({height, off, sample.weight * (1 - off)});
  }
  if (points.empty()) return 0;
  std::ranges::sort(points, {}, &Point::height);
  const double median = points[points.size() / 2].height;
  double total = 0, offs = 0, off_squares = 0, heights = 0, mixed = 0;
  for (const auto& [height, off, weight] : points) {
    if (abs(height - median) > 2 * spacing_) continue;
    total += weight;
    offs += weight * off;
    off_squares += weight * square(off);
    heights += weight * height;
    mixed += weight * off * height;
  }
  // Where the agent touches the wall on the axis, the points are only a rim, or there are none.
  const double spread = off_squares / total - square(offs / total);
  if (spread < 0.01) return 0;
  const double slope = (mixed / total - offs * heights / square(total)) / spread;
  return max((heights - slope * offs) / total, 0.0);
}

}  // namespace cruor
