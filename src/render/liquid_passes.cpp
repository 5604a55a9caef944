#include "render/liquid_passes.hpp"

#include <algorithm>

#include "geometry/triangle.hpp"

namespace cruor {
namespace {

constexpr std::size_t clear_layers = 4, cloudy_layers = 2;

/// The standard deviation of the normal filter, in spacings.
constexpr double filter_width = 0.6;

/// The farthest that refraction shifts a ray, as a share of the picture's height.
constexpr double longest_shift = 0.06;

Bounds<double> bounds_of(const SurfaceMesh& mesh) {
  Bounds<float> box;
  for (const Vec3f& position : mesh.positions) box.include(position);
  return {mesh.origin + cast<double>(box.low), mesh.origin + cast<double>(box.high)};
}

bool encloses(const SurfaceMesh& mesh, Vec3d point) {
  if (!bounds_of(mesh).contains(point)) return false;
  const Vec3f local = cast<float>(point - mesh.origin);
  return std::ranges::count_if(
             mesh.triangles,
             [&](const auto& corners) {
               const auto& [a, b, c] = corners;
               return Triangle{mesh.positions[a], mesh.positions[b], mesh.positions[c]}.crosses_ray(
                   local);
             }) %
             2 ==
         1;
}

gl::Name new_query() {
  GLuint value = 0;
  glGenQueries(1, &value);
  return {value, [](GLuint name) { glDeleteQueries(1, &name); }};
}

}  // namespace

LiquidPasses::LiquidPasses(Stage& stage, const SolidPasses& solids, glm::ivec2 size,
                           bool filter_normals)
    : stage_(stage),
      solids_(solids),
      filter_normals_(filter_normals),
      scratch_(size, GL_RGBA16F),
      exit_depth_(size, GL_DEPTH_COMPONENT32F),
      shade_(size, GL_RGBA8),
      query_(new_query()) {
  stretches_.emplace_back(size);
}

void LiquidPasses::peel(const LitView& view) {
  Bounds<double> bounds;
  std::size_t most = 0;
  for (const Stage::Liquid& liquid : stage_.liquids) {
    bounds.include(bounds_of(*liquid.mesh));
    const bool is_cloudy =
        liquid.mesh->materials.size() == 1 && stage_.optics[liquid.material].scattering > 0;
    most = max(most, is_cloudy ? cloudy_layers : clear_layers);
  }
  rectangle_ = view.rectangle(bounds, 2 + static_cast<int>(longest_shift * view.size.y));
  // Later passes read the nearest layer everywhere, and the others only within the rectangle.
  stage_.canvas.clear(nearest().place);
  const gl::Enabled scissor(GL_SCISSOR_TEST);
  glScissor(rectangle_.x, rectangle_.y, rectangle_.z, rectangle_.w);
  for (stretch_count_ = 0; stretch_count_ < most; ++stretch_count_) {
    if (stretch_count_ == stretches_.size()) stretches_.emplace_back(view.size);
    const Stretch& stretch = stretches_[stretch_count_];
    if (stretch_count_ > 0 || !enter_at_lens(view)) {
      if (!draw_entries(view, stretch_count_)) break;
      if (filter_normals_) filter(view, stretch.entry);
    }
    draw_exits(view, stretch);
  }
}

void LiquidPasses::draw_liquids(const View& view, gl::Program& program) const {
  view.apply(program).set("spacing", stage_.spacing);
  double object = 0;
  for (const Stage::Liquid& liquid : stage_.liquids) {
    program.set("to_view", view.from_world * liquid.to_world).set("object", ++object);
    liquid.geometry.draw();
  }
}

/// A camera under the liquid looks into it through a flat window.
bool LiquidPasses::enter_at_lens(const LitView& view) {
  const auto around = std::ranges::find_if(stage_.liquids, [&](const Stage::Liquid& liquid) {
    return encloses(*liquid.mesh, view.eye.position);
  });
  if (around == stage_.liquids.end()) return false;
  stage_.canvas.clear(nearest().place, {view.near, 1 + (around - stage_.liquids.begin()), 0, 0});
  stage_.canvas.clear(nearest().normal, {0, 0, 1, -1});
  stage_.canvas.clear(nearest().depth);
  return true;
}

bool LiquidPasses::draw_entries(const LitView& view, std::size_t k) {
  const Layer& layer = stretches_[k].entry;
  layer.clear(stage_.canvas);
  stage_.canvas.draw_to({&layer.place, &layer.normal, &stretches_[k].clot, &layer.depth});
  const gl::Enabled test(GL_DEPTH_TEST), culling(GL_CULL_FACE);
  glCullFace(GL_BACK);
  gl::Program& program = stage_.programs.use("liquid", "liquid_entry", {{"PEELING", k > 0}});
  program.set("solid_places", solids_.layer().place);
  if (k > 0) program.set("nearer_places", stretches_[k - 1].entry.place);
  glBeginQuery(GL_ANY_SAMPLES_PASSED, query_);
  draw_liquids(view, program);
  glEndQuery(GL_ANY_SAMPLES_PASSED);
  GLuint any = 0;
  glGetQueryObjectuiv(query_, GL_QUERY_RESULT, &any);
  return any != 0;
}

void LiquidPasses::draw_exits(const LitView& view, const Stretch& stretch) {
  stage_.canvas.clear(stretch.exit);
  stage_.canvas.clear(exit_depth_, glm::vec4(1));
  stage_.canvas.draw_to({&stretch.exit, &exit_depth_});
  const gl::Enabled test(GL_DEPTH_TEST), culling(GL_CULL_FACE);
  glCullFace(GL_FRONT);
  draw_liquids(view,
               stage_.programs.use("liquid", "liquid_exit").set("places", stretch.entry.place));
}

void LiquidPasses::filter(const LitView& view, const Layer& layer) {
  gl::Program& program = view.apply(stage_.programs.use("cover", "normal_filter"));
  program.set("places", layer.place).set("width", filter_width * stage_.spacing);
  program.set("normals", layer.normal).set("direction", glm::dvec2(1, 0));
  stage_.canvas.cover_drawn(layer.depth, scratch_);
  program.set("normals", scratch_).set("direction", glm::dvec2(0, 1));
  stage_.canvas.cover_drawn(layer.depth, layer.normal);
}

void LiquidPasses::draw_optical_depth(const View& from_lamp, gl::Program& program) const {
  draw_liquids(from_lamp, program.set("optics", stage_.liquid_optics.texture()));
}

void LiquidPasses::shade(const LitView& view, const gl::Texture& image) {
  const gl::Enabled scissor(GL_SCISSOR_TEST);
  glScissor(rectangle_.x, rectangle_.y, rectangle_.z, rectangle_.w);
  for (std::size_t k = stretch_count_; k-- > 0;) {
    const Stretch& stretch = stretches_[k];
    solids_.find_shade(view, stretch.entry, solids_.layer(), 0.3 * view.eye.half_height(), shade_);
    stage_.canvas.copy(image, scratch_);
    const bool is_outer = k + 1 < stretch_count_;
    gl::Program& program = stage_.programs.use(
        "cover", "liquid", {{"LAMPS", view.lamp_count()}, {"INNER", k > 0}, {"OUTER", is_outer}});
    view.apply(program)
        .set("places", stretch.entry.place)
        .set("normals", stretch.entry.normal)
        .set("clots", stretch.clot)
        .set("exits", stretch.exit)
        .set("shades", shade_)
        .set("solid_places", solids_.layer().place)
        .set("behind", scratch_)
        .set("optics", stage_.liquid_optics.texture())
        .set("spacing", stage_.spacing)
        .set("longest_shift", longest_shift * view.size.y);
    if (is_outer) program.set("farther_places", stretches_[k + 1].entry.place);
    if (k > 0) {
      program.set("nearer_places", stretches_[k - 1].entry.place)
          .set("nearer_exits", stretches_[k - 1].exit);
    }
    stage_.canvas.cover_drawn(stretch.entry.depth, image);
  }
}

}  // namespace cruor
