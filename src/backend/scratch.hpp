#pragma once

#include <fmt/core.h>

#include <stdexcept>

#include "backend/arena.hpp"

namespace cruor {

/// Arrays of one length in a back end's memory, which are made anew only when they must grow.
class Scratch {
 public:
  explicit Scratch(Backend& backend) : memory_(backend), limit_(backend.traits().memory / 2) {}

  /// Points each array at room for `count` items. Every call must name the same types.
  template <class... T>
  void reserve(std::size_t count, T*&... arrays) {
    if (count > room_) {
      if (const std::size_t bytes = count * (sizeof(T) + ...); bytes > limit_) {
        throw std::runtime_error(
            fmt::format("an array of {} MiB is more than memory holds", bytes >> 20U));
      }
      room_ = 0;
      memory_.clear();
      arrays_ = {memory_.make<T>(count + count / 4)...};
      room_ = count + count / 4;
    }
    std::size_t next = 0;
    ((arrays = room_ > 0 ? static_cast<T*>(arrays_[next++]) : nullptr), ...);
  }

 private:
  Arena memory_;
  std::size_t limit_, room_ = 0;
  std::vector<void*> arrays_;
};

}  // namespace cruor
