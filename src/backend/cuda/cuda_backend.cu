#include "backend/backend.hpp"
#include "backend/cuda/launcher.cuh"
#include "solver/step.hpp"
#include "surface/passes.hpp"
#include "world/input_error.hpp"

namespace cruor {
namespace {

/// Describes the current device, or says why it cannot be used.
Backend::Traits find_device() {
  const auto refuse = [](const std::string& cause) {
    cudaGetLastError();
    return InputError("backend", cause + "; the cpu back end needs no GPU");
  };
  const auto version = [](int code) {
    return std::to_string(code / 1000) + '.' + std::to_string(code % 1000 / 10);
  };
  int driver = 0, device = 0, count = 0;
  check(cudaDriverGetVersion(&driver), "asking for the driver's version");
  if (driver == 0) throw refuse("no NVIDIA driver is installed");
  const cudaError_t found = cudaGetDeviceCount(&count);
  if (found == cudaErrorInsufficientDriver) {
    throw refuse("the NVIDIA driver supports CUDA " + version(driver) + " and this build needs " +
                 version(CUDART_VERSION) + ", so update the driver");
  }
  if (found != cudaSuccess)
    throw refuse(std::string("no GPU can be used: ") + cudaGetErrorString(found));

  cudaDeviceProp properties{};
  check(cudaGetDevice(&device), "choosing the GPU");
  check(cudaGetDeviceProperties(&properties, device), "describing the GPU");
  const std::string name = properties.name;
  cudaFuncAttributes attributes{};
  if (const cudaError_t status = cudaFuncGetAttributes(&attributes, set_condition);
      status != cudaSuccess) {
    throw refuse("this build cannot run on the " + name + ": " + cudaGetErrorString(status));
  }
  std::size_t free = 0, total = 0;
  check(cudaMemGetInfo(&free, &total), "asking for the GPU's memory");
  return {"cuda", name, 1, warp_width, 256, 8, free, device};
}

Stream make_stream() {
  cudaStream_t stream{};
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "making a stream");
  return Stream(stream);
}

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const Execution& execution)
      : profile_(execution.profile), direct_(execution.profile || execution.direct_launches) {}

  const Traits& traits() const override { return traits_; }

  void* allocate(std::size_t bytes) override {
    void* address = nullptr;
    const cudaError_t status = cudaMalloc(&address, bytes);
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();  // so that no later launch is blamed
      throw std::runtime_error("the GPU has no room for " + std::to_string((bytes >> 20U) + 1) +
                               " MiB more; use a wider spacing, or the cpu back end");
    }
    check(status, "allocating");
    DeviceMemory memory(address);
    check(cudaMemsetAsync(address, 0, bytes, stream_.get()), "clearing memory");
    return memory.release();
  }
  void release(void* memory, std::size_t /*bytes*/) noexcept override {
    DeviceMemory{memory}.reset();
  }
  void upload(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, cudaMemcpyHostToDevice);
  }
  void download(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, cudaMemcpyDeviceToHost);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, cudaMemcpyDeviceToDevice);
  }

  void bind(const State& state) override {
    state_ = state;
    recorded_.reset();
    step_sort_.prepare(particle_keys(state_, state_.capacity));
    if (!direct_) record();
  }

  void step() override {
    if (direct_) {
      CudaLauncher launcher(state_, step_sort_, stream_.get(), nullptr, profile_);
      take_step(launcher, outline_of(state_));
      return;
    }
    check(cudaGraphLaunch(recorded_.get(), stream_.get()), "starting a step");
  }

  void run(MeshingPass name, const Meshing& meshing, int count) override {
    if (count == 0) return;
    launch_pass<SingleLane>(name, [&](const auto& pass) {
      launch_on(stream_.get(), profile_, pass.name, [&] {
        run_meshing<<<blocks_for(count), block_size, 0, stream_.get()>>>(meshing, count, pass);
      });
    });
  }
  void sort(const KeySort& keys) override {
    launch_on(stream_.get(), profile_, "surface: sort", [&] { meshing_.sort(keys); });
  }
  void scan(Offset* counts, int count) override {
    launch_on(stream_.get(), profile_, "surface: scan", [&] { meshing_.scan(counts, count); });
  }

 private:
  void transfer(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
    check(cudaMemcpyAsync(to, from, bytes, kind, stream_.get()), "copying");
    check(cudaStreamSynchronize(stream_.get()), "a step or a copy");
  }

  void record() {
    check(cudaStreamBeginCapture(stream_.get(), cudaStreamCaptureModeRelaxed), "capturing a step");
    cudaGraph_t captured{};
    try {
      CudaLauncher launcher(state_, step_sort_, stream_.get(), loop_stream_.get(), nullptr);
      take_step(launcher, outline_of(state_));
    } catch (...) {
      // Leave neither stream capturing. The first error is the one to report.
      cudaStreamEndCapture(loop_stream_.get(), &captured);
      if (cudaStreamEndCapture(stream_.get(), &captured) == cudaSuccess) graph_.reset(captured);
      cudaGetLastError();
      throw;
    }
    check(cudaStreamEndCapture(stream_.get(), &captured), "ending a step's capture");
    graph_.reset(captured);
    cudaGraphExec_t recorded{};
    check(cudaGraphInstantiate(&recorded, graph_.get()), "preparing a step");
    recorded_.reset(recorded);
  }

  Profile* profile_;
  bool direct_;
  Traits traits_ = find_device();
  Stream stream_ = make_stream(), loop_stream_ = make_stream();
  State state_{};
  // The graph holds the addresses of the first one's memory, so nothing else may make that grow.
  Primitives step_sort_{*this, stream_.get()}, meshing_{*this, stream_.get()};
  Graph graph_;
  GraphExec recorded_;
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend(const Execution& execution) {
  return std::make_unique<CudaBackend>(execution);
}

}  // namespace cruor
