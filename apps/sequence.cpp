#include "sequence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/mesh/read_particles.hpp"
#include "platform.hpp"
#include "world/input_error.hpp"

namespace cruor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view number_mark = "{}";

/// The last digits of a file's name, and the name with a star in their place.
struct FrameName {
  std::string number, series;

  explicit FrameName(const fs::path& file) : series(file.stem().string()) {
    constexpr const char* digits = "0123456789";
    if (const std::size_t last = series.find_last_of(digits); last != std::string::npos) {
      const std::size_t first = series.find_last_not_of(digits, last) + 1;
      number = series.substr(first, last + 1 - first);
      series = fmt::format("{}*{}", series.substr(0, first), series.substr(last + 1));
    }
    series += file.extension().string();
  }
};

/// So that frame 9 comes before frame 10.
std::vector<fs::path> in_frame_order(std::vector<fs::path> files) {
  std::ranges::sort(files, {}, [](const fs::path& file) {
    return std::pair(file.native().size(), std::string_view(file.native()));
  });
  return files;
}

std::vector<fs::path> series_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::set<std::string> series;
  std::error_code error;
  for (const fs::path& file : fs::directory_iterator(folder, error)) {
    if (!is_particle_format(file) || file.filename().string().starts_with('.')) continue;
    files.push_back(file);
    series.insert(FrameName(file).series);
  }
  if (error) throw InputError(folder.string(), "cannot read the folder: " + error.message());
  if (files.empty()) throw InputError(folder.string(), "holds no .ply, .vtk, .vtu or .vtp file");
  if (series.size() > 1) {
    throw InputError(
        folder.string(),
        fmt::format("holds more than one series; give a pattern, such as '{}' or '{}'",
                    (folder / *series.begin()).string(), (folder / *series.rbegin()).string()));
  }
  return files;
}

std::vector<fs::path> files_named_by(const std::string& input) {
  std::error_code error;
  const fs::file_status status = fs::status(input, error);
  if (fs::is_directory(status)) return in_frame_order(series_in(input));
  if (fs::exists(status)) return {input};
  if (input.find_first_of("*?[") == std::string::npos) {
    throw InputError(input, "cannot read the file: " + error.message());
  }
  const std::vector<fs::path> files = files_matching(input);
  if (files.empty()) throw InputError(input, "no file matches this pattern");
  return in_frame_order(files);
}

fs::path mesh_for(const fs::path& particles, const fs::path& out, bool is_sequence) {
  const std::string number = FrameName(particles).number;
  const std::string tag = number.empty() ? particles.stem().string() : number;
  std::string stem = out.stem().string();
  if (const std::size_t mark = stem.find(number_mark); mark != std::string::npos) {
    stem.replace(mark, number_mark.size(), tag);
  } else if (is_sequence) {
    stem += '_' + tag;
  }
  return out.parent_path() / (stem + out.extension().string());
}

/// The same for every name of one file, whether or not the file is there yet.
fs::path identity_of(const fs::path& file) {
  std::error_code error;
  fs::path identity = fs::weakly_canonical(fs::absolute(file), error);
  if (error) throw InputError(file.string(), error.message());
  return identity;
}

void refuse_clashes(const std::vector<Conversion>& plan) {
  std::set<fs::path> inputs;
  for (const Conversion& each : plan) inputs.insert(identity_of(each.particles));
  std::map<fs::path, fs::path> sources;
  for (const auto& [particles, mesh] : plan) {
    const fs::path identity = identity_of(mesh);
    if (inputs.contains(identity)) {
      throw InputError(mesh.string(), "the mesh would overwrite a particle file; change --out");
    }
    if (fs::exists(identity) && !fs::is_regular_file(identity)) {
      throw InputError(mesh.string(), "this is not a file; change --out");
    }
    if (const auto [entry, is_new] = sources.emplace(mesh, particles); !is_new) {
      throw InputError(
          mesh.string(),
          fmt::format("{} and {} would both become this mesh; give one series at a time",
                      entry->second.string(), particles.string()));
    }
  }
}

}  // namespace

std::vector<Conversion> plan_conversions(const std::vector<std::string>& inputs,
                                         const fs::path& out) {
  if (out.parent_path().string().find(number_mark) != std::string::npos) {
    throw InputError("--out", "{} belongs in the mesh's own name, not in a folder's");
  }
  std::vector<Conversion> plan;
  for (const std::string& input : inputs) {
    for (const fs::path& file : files_named_by(input)) {
      // A folder or a pattern is a sequence even if it holds one frame.
      plan.push_back({file, mesh_for(file, out, inputs.size() > 1 || file != input)});
    }
  }
  refuse_clashes(plan);
  return plan;
}

}  // namespace cruor
