// The whole step, compiled once for each instruction set. Keep containers out of this file: their
// inline functions would leave weak symbols.

#include "backend/cpu/list_builder.hpp"
#include "backend/cpu/targets.hpp"
#include "backend/invoke.hpp"
#include "solver/step.hpp"

namespace cruor::CRUOR_TARGET {
namespace {

/// Only a mesh makes a pass so uneven that it pays to take particles from another core's cache.
CRUOR_INLINE bool has_mesh(const State& state) {
  for (const Solid& solid : state.solids) {
    if (solid.shape.is_mesh()) return true;
  }
  return false;
}

class Launcher {
 public:
  explicit Launcher(const CpuContext& context)
      : context_(context), state_(*context.state), control_(*context.state->control) {}

  template <class Pass>
  void once(const Pass& pass) {
    pass(state_);
  }

  template <class Pass>
  void each(ControlField count, const Pass& pass) {
    run(
        Pass::name, control_.*count,
        [&](const State& state, int part, int first, int end) __attribute__((flatten)) {
          ThreadSums sums(state.totals, part);
          Tally tally;
          const auto visit = [&](int i) __attribute__((flatten)) {
            tally = tally + tally_of(pass, state, i, sums);
          };
          if (requires { Pass::uneven; } && has_mesh(state)) {
            take_turns(context_, control_.*count, part, visit);
          } else {
            for (int i = first; i < end; ++i) visit(i);
          }
          sums.flush();
          return tally;
        });
  }

  template <class Pass>
  void lanes(ControlField count, const Pass& pass) {
    run(
        Pass::name, control_.*count,
        [&](const State& state, int /*part*/, int first, int end) __attribute__((flatten)) {
          Tally tally;
          for (int i = first; i < end; i += width) {
            if constexpr (measures<Pass, Site, ThreadSums>) {
              const Measure<Lanes> measure = pass(state, Site{i});
              const Mask live = first_lanes(end - i);
              tally = tally + Tally::of({sum_of(select(live, measure.sum, 0.0F)),
                                         greatest_of(select(live, measure.peak, 0.0F))});
            } else {
              pass(state, Site{i});
            }
          }
          return tally;
        });
  }

  void sort() {
    const Timed timed(context_.profile, "sort");
    sort_keys(context_, particle_keys(state_, control_.sorting));
  }

  void list_neighbours(const ListNeighbours& pass) {
    run(
        pass.reach == Reach::narrow ? ListNeighbours::name : "tension: neighbours", control_.count,
        [&](const State& state, int /*part*/, int first, int end) __attribute__((flatten)) {
          ListBuilder builder(state, pass);
          int longest = 0;
          for (int i = first; i < end; i += width) longest = max(longest, builder.build(i));
          return Tally::of({0, static_cast<float>(longest)});
        });
  }

  template <class Body>
  void repeat_while(ControlField flag, const Body& body) {
    while (control_.*flag != 0) body();
  }

 private:
  template <class Work>
  void run(const char* name, int count, const Work& work) {
    if (count == 0) return;
    const Timed timed(context_.profile, name);
    const int parts = share_out(context_, count, [&](int part, int first, int end) {
      // No store can alias a local copy, so its pointers and constants stay in registers.
      const State state = state_;
      context_.tallies[part].tally = work(state, part, first, end);
    });
    for (int part = 0; part < parts; ++part) {
      control_.tally = control_.tally + context_.tallies[part].tally;
    }
  }

  const CpuContext& context_;
  const State& state_;
  Control& control_;
};

void step(const CpuContext& context) {
  Launcher launcher(context);
  take_step(launcher, outline_of(*context.state));
}

}  // namespace

void mesh(const CpuContext& context, MeshingPass name, const Meshing& shared, int count);

}  // namespace cruor::CRUOR_TARGET

constinit const cruor::CpuTarget cruor::CRUOR_TARGET_SYMBOL{CRUOR_TARGET::width, CRUOR_TARGET::step,
                                                            CRUOR_TARGET::mesh};
