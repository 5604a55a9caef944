#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "backend/execution.hpp"
#include "physics/state.hpp"
#include "surface/meshing.hpp"

namespace cruor {

/// Memory that passes can read, and a way to run them. The host sees that memory only by copying.
class Backend {
 public:
  struct Traits {
    std::string name, instruction_set;
    int threads;
    int list_width;      ///< how many particles' lists it interleaves
    int stripes;         ///< of the totals
    int queue;           ///< how many steps are worth starting before asking how they went
    std::size_t memory;  ///< bytes that it may use in all
    int device = 0;      ///< the number of its GPU
  };

  virtual ~Backend() = default;

  virtual const Traits& traits() const = 0;

  /// Zeroed, and aligned for any vector. Throws if there is no room.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* memory, std::size_t bytes) noexcept = 0;
  virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
  virtual void download(void* to, const void* from, std::size_t bytes) = 0;
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;  ///< within its memory

  /// Sets what later steps work on. Call it again whenever anything in `state` changes.
  virtual void bind(const State& state) = 0;

  /// Starts a step, and may return before it ends. One past the end time, or after a halt, does
  /// nothing.
  virtual void step() = 0;

  // The parts of surface extraction. Each follows the steps and parts that were started before it.
  virtual void run(MeshingPass pass, const Meshing& meshing, int count) = 0;
  virtual void sort(const KeySort& keys) = 0;        ///< stably
  virtual void scan(Offset* counts, int count) = 0;  ///< each becomes the sum of those before it
};

/// Throws InputError if this machine or this build cannot do as asked.
std::unique_ptr<Backend> make_backend(const Execution& execution);

std::unique_ptr<Backend> make_cpu_backend(const Execution& execution);
std::unique_ptr<Backend> make_plain_backend(const Execution& execution);
std::unique_ptr<Backend> make_cuda_backend(const Execution& execution);

}  // namespace cruor
