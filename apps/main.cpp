#include <CLI/CLI.hpp>
#include <iostream>
#include <map>

#include "bench.hpp"
#include "commands.hpp"
#include "surface.hpp"
#include "tamponade.hpp"
#include "validate.hpp"
#include "view/view.hpp"
#include "write_list.hpp"

namespace cruor {
namespace {

constexpr int failure_status = 1;
constexpr int bad_input_status = 2;

std::string is_named(const std::string& file) { return file.empty() ? "needs a file's name" : ""; }

void add_scene_options(CLI::App& command, SceneOptions& options) {
  command.add_option("scene", options.file, "The scene file")->required();
  command.add_option("--set", options.edits, "Edit the scene, as in spacing=0.25mm; may repeat")
      ->type_name("PATH=VALUE")
      ->allow_extra_args(false);
}

void add_execution_options(CLI::App& command, Execution& execution) {
  const std::map<std::string, BackendKind> backends = {
      {"cpu", BackendKind::cpu}, {"cuda", BackendKind::cuda}, {"plain", BackendKind::plain}};
  command
      .add_option_function<std::string>(
          "--backend",
          [&execution, backends](const std::string& name) {
            execution.backend = backends.at(name);
          },
          "Where to run; by default cpu")
      ->check(CLI::IsMember(backends));
  command.add_option("--threads", execution.threads, "By default one for each core")
      ->check(CLI::Range(1, 1024));
  command.add_option("--instruction-set", execution.instruction_set,
                     "Such as avx2; by default the best that this processor has");
}

void add_run(CLI::App& app) {
  const auto options = std::make_shared<RunOptions>();
  CLI::App& command = *app.add_subcommand("run", "Simulate a scene, and write the results");
  add_scene_options(command, options->scene);
  command.get_option("scene")->required(false)->description("The scene file; --resume needs none");
  command.add_option("--out", options->out, "The output folder; by default out/<scene's name>")
      ->type_name("DIR");
  command.add_option("--write", options->write, "Outputs: none, or any of " + write_list_words())
      ->type_name("LIST")
      ->capture_default_str();
  command.add_option("--replay", options->replay, "Do what a recording of the viewer's did")
      ->type_name("FILE")
      ->check(is_named)
      ->needs("scene");
  command.add_option("--checkpoint", options->checkpoint, "Keep a snapshot of the run in a file")
      ->type_name("FILE")
      ->check(is_named);
  command
      .add_option("--checkpoint-every", options->checkpoint_every,
                  "Of simulated time, such as 0.5s; by default each minute on the clock")
      ->type_name("TIME")
      ->needs("--checkpoint");
  command.add_option("--resume", options->resume, "Go on from a checkpoint, or any snapshot")
      ->type_name("FILE")
      ->check(is_named)
      ->excludes("--replay");
  add_execution_options(command, options->execution);
  command.callback([options] { run(*options); });
}

void add_view(CLI::App& app) {
  const auto options = std::make_shared<ViewOptions>();
  CLI::App& command = *app.add_subcommand("view", "Watch a scene in a window, and operate on it");
  add_scene_options(command, options->scene);
  command.add_option("--record", options->record, "A new file for what you do, such as take.jsonl")
      ->type_name("FILE")
      ->check(is_named);
  command.add_option("--out", options->out, "For screenshots; by default out/<scene's name>")
      ->type_name("DIR");
  command
      .add_option_function<std::string>(
          "--quality",
          [options](const std::string& name) {
            options->quality =
                Quality(std::ranges::find(quality_names, name) - quality_names.begin());
          },
          "By default fine on a graphics card, and draft without one")
      ->check(CLI::IsMember(quality_names));
  command.add_flag("--paused", options->starts_paused, "Start paused");
  add_execution_options(command, options->execution);
  command.callback([options] { view(*options); });
}

void add_check(CLI::App& app) {
  const auto options = std::make_shared<SceneOptions>();
  CLI::App& command = *app.add_subcommand("check", "Check a scene, and say what it holds");
  add_scene_options(command, *options);
  command.callback([options] { check(*options); });
}

void add_surface(CLI::App& app) {
  const auto options = std::make_shared<MeshingOptions>();
  SurfaceOptions& surface = options->surface;
  CLI::App& command = *app.add_subcommand("surface", "Mesh a particle file, or a sequence of them");
  command
      .add_option("particles", options->particles,
                  "PLY, VTK, VTU or VTP files; or a folder or pattern")
      ->required();
  command.add_option("--spacing", options->spacing, "Twice the particles' radius, such as 0.5mm")
      ->type_name("LENGTH")
      ->required();
  command
      .add_option("--out", options->out,
                  "A .ply, .obj or .vtu file; {} stands for a frame's number")
      ->type_name("MESH")
      ->required();
  command.add_option("--cube-size", surface.cube_size, "The side of a marching cube, in spacings")
      ->check(CLI::Range(SurfaceOptions::least_cube, SurfaceOptions::most_cube))
      ->capture_default_str();
  command
      .add_option_function<std::string>(
          "--kernels",
          [&surface](const std::string& name) { surface.anisotropic = name == "anisotropic"; },
          "By default anisotropic; isotropic ones are quicker, but bumpy")
      ->check(CLI::IsMember({"anisotropic", "isotropic"}));
  command
      .add_option("--subdivision", surface.subdivision,
                  "PN triangles cut each edge into this many parts")
      ->check(CLI::Range(1, SurfaceOptions::most_subdivision))
      ->capture_default_str();
  add_execution_options(command, options->execution);
  command.callback([options] { mesh_particle_files(*options); });
}

void add_schema(CLI::App& app) {
  app.add_subcommand("schema", "Print the JSON Schema of scene files")->callback([] {
    std::cout << scene_schema();
  });
}

void add_tamponade(CLI::App& app) {
  const auto options = std::make_shared<TamponadeOptions>();
  CLI::App& command =
      *app.add_subcommand("tamponade", "Fill an eye, and say what the bubble supports");
  const auto add = [&](const char* name, auto& value, const char* type, const std::string& help) {
    return command.add_option(name, value, help)->type_name(type)->capture_default_str();
  };
  add("--axial-length", options->axial_length, "LENGTH", "From the cornea to the retina");
  add("--side", options->side, "", "Which eye")->check(CLI::IsMember({"right", "left"}));
  command.add_flag("--no-lens", options->no_lens, "The eye has no natural lens");
  add("--buckle", options->buckle, "HEIGHT[,WIDTH[,DISTANCE]]",
      "A band round the eye; by default 6mm wide, at the equator");
  add("--agent", options->agents, "LIST", "Any of " + agent_words())->delimiter(',');
  add("--fill", options->fills, "LIST", "The agent's share of the cavity")->delimiter(',');
  add("--posture", options->postures, "LIST", "Any of " + posture_words())->delimiter(',');
  command
      .add_option("--break", options->breaks,
                  "A break's clock hour, and its distance from the posterior pole, as in "
                  "tear=10:30,18mm,2mm; may repeat")
      ->type_name("[NAME=]CLOCK,DISTANCE[,DIAMETER]");
  add("--saccade", options->saccade, "ANGLE", "Then turn the eye sideways, and estimate the shear");
  add("--spacing", options->spacing, "LENGTH", "Of the particles");
  add("--longest", options->longest, "TIME", "The simulated time that a bubble has to settle in");
  add("--out", options->out, "DIR", "A folder for the tables and fundus charts");
  add_execution_options(command, options->execution);
  command.callback([options] { tamponade(*options); });
}

void add_validate(CLI::App& app) {
  const auto options = std::make_shared<ValidateOptions>();
  CLI::App& command = *app.add_subcommand("validate", "Run the cases with known answers");
  command.add_option("case", options->cases, "Names, or their beginnings; by default every case");
  command.add_option("--out", options->out, "The folder for the plots, or the scenes")
      ->type_name("DIR")
      ->capture_default_str();
  command.add_flag("--coarse", options->coarse, "Run only the coarser of each case's two spacings");
  command.add_flag("--list", options->list, "Print the cases' names, and run nothing");
  command.add_option("--pressure", options->pressure, "The pressure solver")
      ->check(CLI::IsMember({"pcisph", "dfsph"}))
      ->capture_default_str();
  command.add_option("--random", options->random, "Run this many random scenes instead")
      ->type_name("COUNT")
      ->check(CLI::Range(1, 1'000'000'000))
      ->excludes("case", "--coarse", "--list", "--pressure");
  command.add_option("--seed", options->seed, "Of the first random scene")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str()
      ->needs("--random");
  command.add_flag("--write-scenes", options->write_scenes, "Write out those that pass, too")
      ->needs("--random");
  add_execution_options(command, options->execution);
  command.callback([options] { run_validation(*options); });
}

void add_bench(CLI::App& app) {
  const auto options = std::make_shared<BenchOptions>();
  CLI::App& command = *app.add_subcommand("bench", "Time each pass, on dam breaks or on a scene");
  add_scene_options(command, options->scene);
  CLI::Option* scene = command.get_option("scene")->required(false);
  command.get_option("--set")->needs(scene);
  command.add_option("--particles", options->particles, "The sizes of the dam breaks or features")
      ->delimiter(',')
      ->check(CLI::Range(1.0, 1e9))
      ->capture_default_str()
      ->excludes(scene);
  command.add_option("--duration", options->duration, "Seconds of each dam break")
      ->check(CLI::Range(1e-6, 1e3))
      ->capture_default_str()
      ->excludes(scene);
  command.add_option("--pressure", options->pressure, "The dam breaks' solver")
      ->check(CLI::IsMember({"pcisph", "dfsph"}))
      ->capture_default_str()
      ->excludes(scene);
  command.add_option("--features", options->features, "Time these, or all, at each size instead")
      ->delimiter(',')
      ->excludes(scene, "--duration", "--pressure");
  add_execution_options(command, options->execution);
  command.callback([options] { (options->features.empty() ? bench : bench_features)(*options); });
}

int execute(int count, char** arguments) {
  CLI::App app("Cruor simulates blood and other surgical liquids.", "cruor");
  app.set_version_flag("--version", "cruor " CRUOR_VERSION);
  app.require_subcommand(0, 1);
  add_run(app);
  add_view(app);
  add_check(app);
  add_surface(app);
  add_schema(app);
  add_tamponade(app);
  add_validate(app);
  add_bench(app);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_input_status;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return bad_input_status;
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return 0;
}

}  // namespace
}  // namespace cruor

int main(int count, char** arguments) {
  try {
    return cruor::execute(count, arguments);
  } catch (const cruor::InputError& error) {
    std::cerr << "cruor: " << error.what() << '\n';
    return cruor::bad_input_status;
  } catch (const std::exception& error) {
    std::cerr << "cruor: " << error.what() << '\n';
    return cruor::failure_status;
  }
}
