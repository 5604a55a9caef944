#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "call.hpp"
#include "host/hosted_world.hpp"
#include "world/check.hpp"

namespace cruor::python {

/// The index of the entry that has a name. Throws InputError, with the nearest name, if none has.
template <class Named>
std::size_t index_of(const std::vector<Named>& entries, const char* noun, const std::string& name) {
  const auto found = std::ranges::find(entries, name, &Named::name);
  if (found != entries.end()) return found - entries.begin();
  std::vector<std::string> names(entries.size());
  std::ranges::transform(entries, names.begin(), &Named::name);
  throw InputError("", unknown_name(noun, name, names));
}

inline std::size_t solid_named(const World& world, const std::string& name) {
  return index_of(world.definition().solids, "solid", name);
}

/// A world that threads take turns at. None waits for its turn while it holds the GIL, so the one
/// whose turn it is may always take that.
class SharedWorld {
 public:
  /// The right to use the world, for as long as this lives.
  class Turn {
   public:
    Turn(SharedWorld& shared, Call& call) : shared_(shared), lock_(shared.mutex_, std::defer_lock) {
      if (shared.user_ == std::this_thread::get_id())
        throw std::runtime_error("a signal's handler cannot use the world that it interrupts");
      while (!lock_.try_lock_for(Call::patience)) {
        if (!call.keep_going()) throw std::runtime_error("interrupted");
      }
      shared.user_ = std::this_thread::get_id();
      shared.call_ = &call;
    }
    ~Turn() { shared_.user_ = std::thread::id(); }

    /// For what leaves the readings as they are.
    HostedWorld& hosted() { return *shared_.hosted_; }
    World& world() { return hosted().world(); }

    HostedWorld& changing() {
      shared_.readings_.reset();
      return hosted();
    }

    bool keep_going() { return shared_.call_->keep_going(); }

    /// Taking them restarts the means, so they are kept until the world changes.
    const Readings& readings() {
      if (!shared_.readings_) shared_.readings_ = world().take_readings();
      return *shared_.readings_;
    }

   private:
    SharedWorld& shared_;
    std::unique_lock<std::timed_mutex> lock_;
  };

  /// `from` is what a HostedWorld is made from.
  template <class... From>
  explicit SharedWorld(Execution execution, const From&... from) {
    execution.warn = [this](const std::string& text) { call_->warn(text); };
    without_gil([&](Call& call) {
      call_ = &call;
      hosted_ = std::make_unique<HostedWorld>(from..., execution);
    });
  }

  /// What `work(turn)` returns, with the GIL released.
  template <class Work>
  auto use(const Work& work) {
    return without_gil([&](Call& call) {
      Turn turn(*this, call);
      return work(turn);
    });
  }

 private:
  std::timed_mutex mutex_;
  std::atomic<std::thread::id> user_;
  Call* call_ = nullptr;
  std::unique_ptr<HostedWorld> hosted_;
  std::optional<Readings> readings_;
};

using Turn = SharedWorld::Turn;

}  // namespace cruor::python
