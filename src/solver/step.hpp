#pragma once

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
void take_step(Launcher& run, const State& state) {
  run.once(LookAhead{});
  if (state.settings.solids_move) run.each(&Control::sorting, FeelSolids{});
  run.once(PlanStep{});

  run.each(&Control::sorting, ComputeKeys{});
  run.sort();
  run.once(CountLive{});
  run.each(&Control::count, GatherSorted{});
  run.list_neighbours();
  run.once(CheckLists{});
  run.each(&Control::count, FindWalls{});

  if (state.settings.method == PressureMethod::pcisph) {
    add_forces_and_solve<Stage::positions>(run);
  } else {
    add_forces_and_solve<Stage::divergence>(run);
    run.lanes(SwapPressures{state.settings.tune[7]});
    run.lanes(ApplyPressure<Stage::density>{});
    solve_pressure<Stage::density>(run);
    run.lanes(SwapPressures{1});
  }

  if (state.probes.count > 0) run.each(&Control::probing, ReadProbe{});
  run.each(&Control::count, Move{});
  if (state.sources.count > 0) run.each(&Control::newborn, Emit{});
  run.once(FinishStep{});
}

}  // namespace cruor
