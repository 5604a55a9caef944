#pragma once

#include "physics/chambers.hpp"
#include "physics/curvature.hpp"
#include "physics/depths.hpp"
#include "physics/drops.hpp"
#include "physics/find_walls.hpp"
#include "physics/move.hpp"
#include "physics/probe.hpp"
#include "physics/rheology.hpp"
#include "physics/seepage.hpp"
#include "physics/shape_constraint.hpp"
#include "physics/sorting.hpp"
#include "physics/tension.hpp"
#include "physics/viscosity.hpp"
#include "solver/convergence.hpp"
#include "solver/descent.hpp"
#include "solver/failure.hpp"
#include "solver/pace.hpp"
#include "solver/planning.hpp"
#include "surgery/emit.hpp"
#include "surgery/room.hpp"

// The order of passes, once for every back end. A launcher has these members:
//
//   once(pass)                  pass(state), on one thread
//   each(count, pass)           pass(state, i) or pass(state, i, sums), for each i below a count
//   lanes(count, pass)          pass(state, site), for each sorted particle below a count
//   sort()                      sorts `unsorted_key` into `key` and `origin`, stably
//   list_neighbours(pass)       fills the lists, and measures the longest
//   repeat_while(flag, body)    calls body() for as long as the flag is set
//
// Counts and flags are members of `Control`, which the code here never reads: the same calls are
// made in every step, so a GPU can record them once. What a pass returns is added to the tally.
namespace cruor {

/// All that the order of passes depends on.
struct Outline {
  PressureMethod method;
  bool solids_move, has_probes, has_sources, has_tools, ages;
  bool has_tension, seeps, thins, blends, keeps_shape, may_be_implicit;
};

CRUOR_INLINE Outline outline_of(const State& state) {
  const Settings& settings = state.settings;
  return {settings.method,
          settings.solids_move,
          state.probes.count > 0,
          state.sources.count > 0,
          settings.has_tools && !settings.settling,
          settings.ages && !settings.settling,
          settings.has_tension && !settings.settling,
          settings.seeps && !settings.settling,
          settings.thins,
          settings.thins || settings.mixes,
          settings.keeps_shape && !settings.settling,
          settings.may_be_implicit()};
}

template <Stage stage, class Launcher>
void solve_pressure(Launcher& run) {
  run.once(BeginSolve{});
  run.repeat_while(&Control::iterating, [&] {
    run.lanes(&Control::count, CorrectPressure<stage>{});
    run.once(JudgeIteration{});
    run.lanes(&Control::count, ApplyPressure<stage>{});
  });
}

template <class Launcher>
void find_neighbours(Launcher& run, Reach reach) {
  run.list_neighbours(ListNeighbours{reach});
  run.once(CheckLists{reach});
}

template <class Launcher>
void level_sealed_chambers(Launcher& run) {
  run.each(&Control::census, JoinChambers{});
  run.each(&Control::census, LinkBodies{});
  run.each(&Control::census, NumberBodies{});
  run.each(&Control::census, SumChambers{});
  run.each(&Control::census, LevelChambers{});
  run.once(NoteChambers{});
}

template <class Launcher>
void help_liquids_part(Launcher& run) {
  run.each(&Control::count, MarkThin{});
  run.each(&Control::count, ChoosePartner{});
  run.each(&Control::count, FindLowestSurface{});
  run.once(NoteLowestSurface{});
  run.each(&Control::count, LightenDepths{});
}

template <class Launcher>
void add_tension(Launcher& run) {
  run.each(&Control::count, MarkOutermost{});
  run.each(&Control::count, MarkNearSurface{});
  find_neighbours(run, Reach::wide);
  run.each(&Control::count, SeparateWide{});
  run.lanes(&Control::count, SumColour{});
  run.each(&Control::count, MarkSurface{});
  run.lanes(&Control::count, FindCurvature{});
  run.each(&Control::count, LiftCurvature{});
  run.lanes(&Control::count, SmoothCurvature{});
  run.each(&Control::count, LinkBodies{});
  run.each(&Control::count, NumberBodies{});
  run.each(&Control::count, SumDrops{});
  run.each(&Control::count, BalanceDrops{});
  run.once(ForgetBodies{});
}

template <class Launcher>
void solve_viscosity(Launcher& run) {
  run.lanes(&Control::implicit, StartViscosity{});
  run.once(BeginDescent{});
  run.repeat_while(&Control::descending, [&] {
    run.lanes(&Control::descending, AdvanceViscosity{});
    run.once(JudgeDescent{});
    run.lanes(&Control::descending, TurnViscosity{});
    run.lanes(&Control::descending, MultiplyViscosity{});
    run.once(SizeDescent{});
  });
  run.lanes(&Control::implicit, FinishViscosity{});
}

template <Stage stage, class Launcher>
void add_forces_and_solve(Launcher& run, const Outline& outline) {
  run.lanes(&Control::count, AddForces<stage>{});
  run.once(NoteCompression{});
  if (outline.may_be_implicit) {
    solve_viscosity(run);
    run.lanes(&Control::implicit, ApplyPressure<stage>{});
  }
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
  find_neighbours(run, Reach::narrow);
  run.each(&Control::count, FindWalls{});
  if (outline.has_sources) run.each(&Control::count, FeelBuds{});

  run.lanes(&Control::surveying, Survey{});
  level_sealed_chambers(run);
  if (outline.has_sources) run.each(&Control::gauging, GaugeRoom{});
  if (outline.thins) run.lanes(&Control::count, MeasureShear{});
  if (outline.has_tools) {
    run.each(&Control::operating, FeelTools{});
    run.once(SettleTools{});
  }
  if (outline.ages) {
    run.each(&Control::count, AgeLiquid{});
    run.once(NoteWarmth{});
  }
  if (outline.blends) run.each(&Control::count, BlendProperties{});
  if (outline.seeps) help_liquids_part(run);
  if (outline.has_tension) add_tension(run);
  if (outline.keeps_shape) {
    run.lanes(&Control::count, FitRegions{});
    run.lanes(&Control::count, PullToShape{});
  }
  if (outline.ages) {
    run.each(&Control::count, SetClots{});
    run.once(NoteClots{});
  }

  if (outline.method == PressureMethod::pcisph) {
    add_forces_and_solve<Stage::positions>(run, outline);
  } else {
    add_forces_and_solve<Stage::divergence>(run, outline);
    run.lanes(&Control::count, SwapPressures{0.6F});
    run.lanes(&Control::count, ApplyPressure<Stage::density>{});
    solve_pressure<Stage::density>(run);
    run.lanes(&Control::count, SwapPressures{1});
  }

  run.lanes(&Control::count, VetStep{});
  run.once(JudgeStep{});

  if (outline.has_probes) run.each(&Control::probing, ReadProbe{});
  run.each(&Control::count, Move{});
  run.once(NoteSpeed{});
  run.each(&Control::soaring, FindClosingSpeed{});
  if (outline.has_sources) run.each(&Control::newborn, Emit{});
  run.once(FinishStep{});
}

}  // namespace cruor
