#pragma once

#include <bit>
#include <cub/device/device_radix_sort.cuh>

#include "backend/cuda/kernels.cuh"
#include "backend/cuda/status.cuh"
#include "physics/sorting.hpp"

namespace cruor {

/// What CUB's sort needs beside the state.
struct SortMemory {
  DeviceMemory indices;  ///< 0, 1, 2 and so on
  DeviceMemory scratch;
  std::size_t scratch_bytes = 0;

  /// With no scratch yet, this only sets how much is needed.
  void sort(const State& state, cudaStream_t stream) {
    // No key is negative, so they sort the same as unsigned numbers, by their low bits alone.
    const auto bits = std::bit_width(static_cast<std::uint64_t>(state.settings.grid.end_key()));
    check(cub::DeviceRadixSort::SortPairs(
              scratch.get(), scratch_bytes,
              reinterpret_cast<const std::uint64_t*>(state.sorted.unsorted_key),
              reinterpret_cast<std::uint64_t*>(state.sorted.key),
              static_cast<const int*>(indices.get()), state.sorted.origin, state.capacity, 0,
              static_cast<int>(bits), stream),
          "sorting");
  }
};

/// Puts a step's kernels on a stream. If that is being captured, they become a graph that needs
/// nothing from the host. If not, they run at once, and the host waits to learn when each loop
/// ends.
class CudaLauncher {
 public:
  /// `loop_stream` captures the bodies of loops, and is null when nothing is captured.
  CudaLauncher(const State& state, SortMemory& sort, cudaStream_t stream, cudaStream_t loop_stream,
               Profile* profile)
      : state_(state), sort_(sort), stream_(stream), loop_stream_(loop_stream), profile_(profile) {}

  template <class Pass>
  void once(const Pass& pass) {
    launch(Pass::name, [&] { run_once<<<1, 1, 0, stream_>>>(state_, pass); });
  }

  template <class Pass>
  void each(ControlField count, const Pass& pass) {
    const int blocks = (most_items(state_, count) + block_size - 1) / block_size;
    launch(Pass::name,
           [&] { run_each<<<blocks, block_size, 0, stream_>>>(state_, address(count), pass); });
  }

  template <class Pass>
  void lanes(ControlField count, const Pass& pass) {
    each(count, OnOneLane<Pass>{pass});
  }

  void sort() {
    each(&Control::room, PadKeys{});
    launch("sort", [&] { sort_.sort(state_, stream_); });
  }

  void list_neighbours(const ListNeighbours& pass) { each(&Control::count, pass); }

  template <class Body>
  void repeat_while(ControlField flag, const Body& body) {
    if (!loop_stream_) {
      while (read(flag) != 0) body();
      return;
    }
    cudaGraphConditionalHandle loop{};
    check(cudaGraphConditionalHandleCreate(&loop, capture().graph), "making a loop's condition");
    const auto test = [&] {
      launch("control", [&] { set_condition<<<1, 1, 0, stream_>>>(loop, address(flag)); });
    };
    test();

    cudaGraphNodeParams parameters{};
    parameters.type = cudaGraphNodeTypeConditional;
    parameters.conditional.handle = loop;
    parameters.conditional.type = cudaGraphCondTypeWhile;
    parameters.conditional.size = 1;
    const Capture before = capture();
    cudaGraphNode_t node{};
    check(
        cudaGraphAddNode(&node, before.graph, before.last, before.edges, before.count, &parameters),
        "adding a loop");
    check(cudaStreamUpdateCaptureDependencies(stream_, &node, nullptr, 1,
                                              cudaStreamSetCaptureDependencies),
          "continuing after a loop");

    // The body's graph belongs to the node.
    cudaGraph_t inside = parameters.conditional.phGraph_out[0];
    check(cudaStreamBeginCaptureToGraph(loop_stream_, inside, nullptr, nullptr, 0,
                                        cudaStreamCaptureModeRelaxed),
          "capturing a loop");
    std::swap(stream_, loop_stream_);
    body();
    test();
    std::swap(stream_, loop_stream_);
    check(cudaStreamEndCapture(loop_stream_, &inside), "ending a loop's capture");
  }

 private:
  /// The graph being captured, and the nodes that the next one must follow.
  struct Capture {
    cudaGraph_t graph{};
    const cudaGraphNode_t* last{};
    const cudaGraphEdgeData* edges{};
    std::size_t count = 0;
  };

  Capture capture() const {
    Capture now;
    cudaStreamCaptureStatus status{};
    check(cudaStreamGetCaptureInfo(stream_, &status, nullptr, &now.graph, &now.last, &now.edges,
                                   &now.count),
          "asking about a capture");
    return now;
  }

  const int* address(ControlField field) const { return &(state_.control->*field); }

  int read(ControlField field) const {
    int value = 0;
    check(cudaMemcpyAsync(&value, address(field), sizeof(int), cudaMemcpyDeviceToHost, stream_),
          "reading a flag");
    check(cudaStreamSynchronize(stream_), "a step");
    return value;
  }

  template <class Start>
  void launch(const char* name, const Start& start) {
    const Timed timed(profile_, name);
    start();
    check(cudaGetLastError(), name);
    if (profile_) check(cudaStreamSynchronize(stream_), name);
  }

  const State& state_;
  SortMemory& sort_;
  cudaStream_t stream_, loop_stream_;
  Profile* profile_;
};

}  // namespace cruor
