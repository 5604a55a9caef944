#pragma once

#include "backend/cuda/kernels.cuh"
#include "backend/cuda/primitives.cuh"
#include "physics/sorting.hpp"

namespace cruor {

/// Calls `start()`, which puts work on a stream. With a profile, it waits for that work.
template <class Start>
void launch_on(cudaStream_t stream, Profile* profile, const char* name, const Start& start) {
  const Timed timed(profile, name);
  start();
  check(cudaGetLastError(), name);
  if (profile) check(cudaStreamSynchronize(stream), name);
}

/// Puts a step's kernels on a stream. If that is being captured, they become a graph that needs
/// nothing from the host. If not, they run at once, and the host waits to learn when each loop
/// ends.
class CudaLauncher {
 public:
  /// `loop_stream` captures the bodies of loops, and is null when nothing is captured.
  CudaLauncher(const State& state, Primitives& sort, cudaStream_t stream, cudaStream_t loop_stream,
               Profile* profile)
      : state_(state), sort_(sort), stream_(stream), loop_stream_(loop_stream), profile_(profile) {}

  template <class Pass>
  void once(const Pass& pass) {
    launch(Pass::name, [&] { run_once<<<1, 1, 0, stream_>>>(state_, pass); });
  }

  template <class Pass>
  void each(ControlField count, const Pass& pass) {
    const int blocks = blocks_for(most_items(state_, count));
    launch(Pass::name,
           [&] { run_each<<<blocks, block_size, 0, stream_>>>(state_, address(count), pass); });
  }

  template <class Pass>
  void lanes(ControlField count, const Pass& pass) {
    each(count, OnOneLane<Pass>{pass});
  }

  void sort() {
    each(&Control::room, PadKeys{});
    launch("sort", [&] { sort_.sort(particle_keys(state_, state_.capacity)); });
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
    launch_on(stream_, profile_, name, start);
  }

  const State& state_;
  Primitives& sort_;
  cudaStream_t stream_, loop_stream_;
  Profile* profile_;
};

}  // namespace cruor
