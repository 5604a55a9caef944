// Many worlds in one call, each on one thread.

#include <condition_variable>

#include "backend/cpu/threads.hpp"
#include "bindings.hpp"
#include "workspace.hpp"
#include "world/unstable.hpp"

namespace cruor::python {
namespace {

using Worlds = std::vector<SharedWorld*>;
/// For each world and tool: a shift in m, and an activation, which is NaN to leave it as it is.
using Orders = nb::ndarray<const double, nb::shape<-1, -1, 4>, nb::c_contig, nb::device::cpu>;

class Crew {
 public:
  explicit Crew(int threads) {
    check_range("threads", threads, {0, max_threads});
    jobs_ = make_threads(threads);
  }

  /// Calls `work(turn, row)` for each world. All are tried, and then the first failure is thrown.
  void each(const Worlds& worlds, const std::function<void(Turn&, std::size_t)>& work) {
    std::vector<std::exception_ptr> errors(worlds.size());
    without_gil([&](Call& call) {
      // Worlds differ in cost, so each thread takes the next that is free.
      std::atomic<std::size_t> next = 0;
      std::mutex mutex;
      std::condition_variable progress;
      std::size_t done = 0;
      const std::function<void()> take = [&] {
        for (std::size_t row = next++; row < worlds.size() && call.keep_going(); row = next++) {
          try {
            Turn turn(*worlds[row], call);
            work(turn, row);
          } catch (...) {
            errors[row] = std::current_exception();
          }
          const std::scoped_lock lock(mutex);
          if (++done == worlds.size()) progress.notify_one();
        }
        // Only the caller hears Ctrl-C, so it listens until the other threads are done too.
        const auto all_done = [&] { return done == worlds.size(); };
        while (call.is_on_caller() && call.keep_going()) {
          if (std::unique_lock lock(mutex); progress.wait_for(lock, Call::patience, all_done))
            return;
        }
      };
      jobs_->parallel_for(
          std::min(jobs_->threads(), static_cast<int>(worlds.size())),
          [](const void* job, int) { (*static_cast<const std::function<void()>*>(job))(); }, &take);
    });
    for (const std::exception_ptr& error : errors) {
      if (error) std::rethrow_exception(error);
    }
  }

 private:
  std::unique_ptr<JobSystem> jobs_;
};

void advance(Turn& turn, double seconds) {
  turn.changing().advance(seconds, [&] { return turn.keep_going(); });
}

/// Lets `first(turn, row)` act on each world, gives its tools their orders, and lets `seconds`
/// pass.
nb::dict operate(Crew& crew, const Worlds& worlds, const Workspace& space, const Orders& orders,
                 double seconds, const std::function<void(Turn&, std::size_t)>& first = {}) {
  const std::size_t rows = worlds.size(), tools = space.tools.size(), wounds = space.wounds.size();
  if (orders.shape(0) != rows || orders.shape(1) != tools)
    throw InputError("orders", "need a row for each world and tool");
  Survey survey = space.room_for(rows);
  std::vector<std::uint8_t> is_unstable(rows);
  crew.each(worlds, [&](Turn& turn, std::size_t row) {
    if (first) first(turn, row);
    for (std::size_t tool = 0; tool < tools; ++tool) {
      const double* order = &orders(row, tool, 0);
      space.shift_tool(turn.world(), tool, {order[0], order[1], order[2]}, seconds);
      if (!std::isnan(order[3])) turn.world().set_activation(space.tools[tool], order[3]);
    }
    try {
      if (seconds > 0) advance(turn, seconds);
    } catch (const Unstable&) {
      // An agent will try what no surgeon would, and that must end only its own episode.
      is_unstable[row] = 1;
    }
    space.survey(turn, survey, row);
  });
  nb::dict arrays;
  arrays["tips"] = array_of(std::move(survey.tips), {rows, tools});
  arrays["nearest"] = array_of(std::move(survey.nearest), {rows, tools});
  arrays["blood"] =
      array_of(std::move(survey.blood), {rows, space.cells, space.cells, space.cells});
  arrays["wounds"] = array_of(std::move(survey.wounds), {rows, wounds});
  arrays["lost"] = array_of(std::move(survey.lost), {rows, wounds});
  arrays["ledger"] = array_of(std::move(survey.ledger));
  arrays["pressed"] = array_of(std::move(survey.pressed));
  arrays["time"] = array_of(std::move(survey.time));
  arrays["is_unstable"] = array_of(std::move(is_unstable));
  return arrays;
}

}  // namespace

void bind_batch(nb::module_& module) {
  using Names = std::vector<std::string>;
  nb::class_<Workspace>(module, "Workspace")
      .def("__init__", [](Workspace* self, const Triple& low, const Triple& high, std::size_t cells,
                          const Names& tools, const Names& wounds, const std::string& material) {
        check_box("workspace", {vector_of(low), vector_of(high)});
        check_range("cells", static_cast<double>(cells), {1, 128});
        new (self) Workspace{{vector_of(low), vector_of(high)}, cells, tools, wounds, material};
      });

  nb::class_<Crew>(module, "Crew")
      .def(nb::init<int>())
      .def("advance",
           [](Crew& crew, const Worlds& worlds, double seconds) {
             crew.each(worlds, [&](Turn& turn, std::size_t) { advance(turn, seconds); });
           })
      .def("reset",
           [](Crew& crew, const Worlds& worlds, const Workspace& space, const Orders& orders,
              const Snapshot& snapshot, const std::vector<Edits>& edits) {
             return operate(crew, worlds, space, orders, 0, [&](Turn& turn, std::size_t row) {
               turn.changing().restore(snapshot, edits.at(row));
             });
           })
      .def("step",
           [](Crew& crew, const Worlds& worlds, const Workspace& space, const Orders& orders,
              double seconds) { return operate(crew, worlds, space, orders, seconds); })
      .def("render", [](Crew& crew, const Worlds& worlds) {
        std::vector<Picture> pictures(worlds.size());
        crew.each(worlds, [&](Turn& turn, std::size_t row) {
          pictures[row] = std::move(turn.hosted().render().front());
        });
        nb::list arrays;
        for (Picture& picture : pictures) arrays.append(arrays_of(std::move(picture)));
        return arrays;
      });
}

}  // namespace cruor::python
