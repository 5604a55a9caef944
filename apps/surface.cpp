#include "surface.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>

#include "backend/cpu/threads.hpp"
#include "io/mesh/check_spacing.hpp"
#include "io/mesh/read_particles.hpp"
#include "io/output/surface_files.hpp"
#include "io/output/vtu.hpp"
#include "io/output/whole_file.hpp"
#include "io/scene/quantity.hpp"
#include "measure/pass_times.hpp"
#include "sequence.hpp"
#include "stop_signal.hpp"
#include "surface/point_mesher.hpp"
#include "world/check.hpp"

namespace cruor {
namespace {

namespace fs = std::filesystem;

/// Files in hand at once. It bounds the memory, and hides their reading and writing, which use one
/// thread each.
constexpr int most_workers = 4;

using Writer = std::string (*)(const SurfaceMesh&);

Writer writer_for(const fs::path& out) {
  const std::string extension = fold_case(out.extension().string());
  if (extension == ".ply") return surface_ply;
  if (extension == ".obj") return surface_obj;
  if (extension == ".vtu") return surface_vtu;
  throw InputError("--out", in_quotes(out.string()) + " must end in .ply, .obj or .vtu");
}

/// Does `action`, whose errors are about `place`.
template <class Action>
auto about(const std::string& place, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError(place, error.place() == place ? error.cause() : error.what());
  }
}

double parse_spacing(const std::string& text) {
  const double spacing = about("--spacing", [&] { return parse_quantity(text, kinds::length); });
  check_positive("--spacing", spacing, {0, max_coordinate, "m"});
  return spacing;
}

/// A mesher for each worker, with the threads shared out among them.
std::deque<PointMesher> make_meshers(const Execution& execution, std::size_t files) {
  std::deque<PointMesher> meshers;
  if (execution.backend != BackendKind::cpu) {
    meshers.emplace_back(execution);
    return meshers;
  }
  const int threads = make_threads(execution.threads)->threads();
  const auto workers = static_cast<int>(min<std::size_t>(files, min(threads, most_workers)));
  for (int worker = 0; worker < workers; ++worker) {
    Execution share = execution;
    share.threads = (threads + worker) / workers;
    meshers.emplace_back(share);
  }
  return meshers;
}

/// Meshes a sequence. After an error it starts no more files, and finishes those in hand.
class Batch {
 public:
  explicit Batch(const MeshingOptions& options)
      : options_(options.surface),
        spacing_(parse_spacing(options.spacing)),
        write_(writer_for(options.out)),
        plan_(plan_conversions(options.particles, options.out)) {}

  const std::vector<Conversion>& plan() const { return plan_; }

  /// Judges by the largest file, since a frame of a few drops says little.
  void check_fit() const {
    const fs::path& largest = std::ranges::max_element(plan_, {}, [](const Conversion& each) {
                                std::error_code unreadable;
                                return fs::file_size(each.particles, unreadable);
                              })->particles;
    about(largest.string(), [&] { check_spacing(read_particles(largest), spacing_); });
  }

  void work(PointMesher& mesher) {
    for (std::size_t next = 0; !stop_requested && (next = next_++) < plan_.size();) {
      try {
        convert(plan_[next], mesher);
      } catch (...) {
        next_ = plan_.size();
        throw;
      }
    }
  }

  std::size_t done() const { return done_; }
  std::size_t particles() const { return particles_; }
  std::size_t triangles() const { return triangles_; }

 private:
  void convert(const Conversion& conversion, PointMesher& mesher) {
    const std::vector<Vec3d> points = read_particles(conversion.particles);
    const SurfaceMesh mesh = about(conversion.particles.string(),
                                   [&] { return mesher.mesh(points, spacing_, options_); });
    replace_file(conversion.mesh, write_(mesh));
    particles_ += points.size();
    triangles_ += mesh.triangles.size();
    ++done_;
  }

  SurfaceOptions options_;
  double spacing_;
  Writer write_;
  std::vector<Conversion> plan_;
  std::atomic<std::size_t> next_ = 0, done_ = 0, particles_ = 0, triangles_ = 0;
};

}  // namespace

void mesh_particle_files(const MeshingOptions& options) {
  Batch batch(options);
  const std::vector<Conversion>& plan = batch.plan();
  std::deque<PointMesher> meshers = make_meshers(options.execution, plan.size());
  batch.check_fit();
  const fs::path folder = fs::absolute(options.out).parent_path();
  make_folder(folder);
  require_writable(folder);

  catch_stop_signals();
  const double wall = seconds_for([&] {
    std::vector<std::future<void>> workers;
    workers.reserve(meshers.size());
    for (PointMesher& mesher : meshers) {
      workers.push_back(std::async(std::launch::async, &Batch::work, &batch, std::ref(mesher)));
    }
    for (std::future<void>& worker : workers) worker.get();
  });
  if (batch.done() < plan.size()) {
    throw std::runtime_error(
        fmt::format("interrupted after {} of {} files", batch.done(), plan.size()));
  }
  fmt::print("Meshed {} particles into {} triangles in {:.3g} s. Output: {}{}\n", batch.particles(),
             batch.triangles(), wall, plan.front().mesh.string(),
             plan.size() > 1 ? fmt::format(" and {} more", plan.size() - 1) : "");
}

}  // namespace cruor
