#pragma once

#include "physics/find_walls.hpp"
#include "physics/move.hpp"
#include "physics/probe.hpp"
#include "physics/sorting.hpp"
#include "solver/convergence.hpp"
#include "solver/planning.hpp"
#include "surgery/emit.hpp"

// The order of passes, once for every back end. A launcher has these members:
//
//   once(pass)                  pass(state), on one thread
//   each(count, pass)           pass(state, i) or pass(state, i, sums), for each i below a count
//   lanes(pass)                 pass(state, site), for every sorted particle
//   sort()                      sorts `unsorted_key` into `key` and `origin`, stably
//   list_neighbours()           fills the lists, and measures the longest
//   repeat_while(flag, body)    calls body() for as long as the flag is set
//
// Counts and flags are members of `Control`, which the code here never reads: the same calls are
// made in every step, so a GPU can record them once. What a pass returns is added to the tally.
namespace cruor {

/// All that the order of passes depends on.
struct Outline {
  PressureMethod method;
  bool solids_move, has_probes, has_sources;
};

CRUOR_INLINE Outline outline_of(const State& state) {
  return {state.settings.method, state.settings.solids_move, state.probes.count > 0,
          state.sources.count > 0};
}

template <Stage stage, class Launcher>
void solve_pressure(Launcher& run) {
  run.once(BeginSolve{});
  run.repeat_while(&Control::iterating, [&] {
    run.lanes(CorrectPressure<stage>{});
    run.once(JudgeIteration{});
    run.lanes(ApplyPressure<stage>{});
  });
}

template <Stage stage, class Launcher>
void add_forces_and_solve(Launcher& run) {
  run.lanes(AddForces<stage>{});
  run.once(NoteCompression{});
  solve_pressure<stage>(run);
}

template <class Launcher>
void take_step(Launcher& run, const Outline& outline) {
  run.once(LookAhead{});
  if (outline.solids_move) run.each(&Control::sorting, FeelSolids{});
  run.once(PlanStep{});

  run.each(&Control::sorting, ComputeKeys{});
  run.sort();
  run.once(CountLive{});
  run.each(&Control::count, GatherSorted{});
  run.list_neighbours();
  run.once(CheckLists{});
  run.each(&Control::count, FindWalls{});
  if (outline.has_sources) run.each(&Control::count, FeelBuds{});

  if (outline.method == PressureMethod::pcisph) {
    add_forces_and_solve<Stage::positions>(run);
  } else {
    add_forces_and_solve<Stage::divergence>(run);
    run.lanes(SwapPressures{0.6F});
    run.lanes(ApplyPressure<Stage::density>{});
    solve_pressure<Stage::density>(run);
    run.lanes(SwapPressures{1});
  }

  if (outline.has_probes) run.each(&Control::probing, ReadProbe{});
  run.each(&Control::count, Move{});
  if (outline.has_sources) run.each(&Control::newborn, Emit{});
  run.once(FinishStep{});
}

}  // namespace cruor
