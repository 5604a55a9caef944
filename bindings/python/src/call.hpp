#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace cruor::python {

namespace nb = nanobind;

/// One call from Python that runs without the GIL. Its members are for any thread.
class Call {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds patience{100};

  /// Throws what a signal's handler raised meanwhile, or else what `work` threw.
  static void run(const std::function<void(Call&)>& work) {
    Call call;
    std::exception_ptr error;
    try {
      work(call);
    } catch (...) {
      error = std::current_exception();
    }
    call.take_gil();
    if (call.interruption_) std::rethrow_exception(call.interruption_);
    if (error) std::rethrow_exception(error);
    for (const std::string& text : call.warnings_) {
      if (PyErr_WarnFormat(PyExc_RuntimeWarning, 2, "%s", text.c_str()) != 0)
        throw nb::python_error();
    }
  }

  bool is_on_caller() const { return std::this_thread::get_id() == caller_; }

  /// False once a handler has raised, as Ctrl-C's does. They run here, on the calling thread.
  bool keep_going() {
    if (!stopped_ && is_on_caller() && Clock::now() > next_look_) {
      take_gil();
      if (PyErr_CheckSignals() != 0) {
        interruption_ = std::make_exception_ptr(nb::python_error());
        stopped_ = true;
      }
      state_ = PyEval_SaveThread();
      next_look_ = Clock::now() + patience;
    }
    return !stopped_;
  }

  void warn(const std::string& text) {
    const std::scoped_lock lock(warnings_mutex_);
    warnings_.push_back(text);
  }

 private:
  Call() = default;

  /// While the interpreter exits, it ends a daemon thread that asks for the GIL by unwinding its
  /// stack, which would abort the process. So that thread sleeps here until the end.
  void take_gil() {
    struct Park {
      bool is_unwinding = true;
      ~Park() {
        if (!is_unwinding) return;
        for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
      }
    } park;
    PyEval_RestoreThread(state_);
    park.is_unwinding = false;
  }

  std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point next_look_ = Clock::now() + patience;
  std::atomic<bool> stopped_ = false;
  std::exception_ptr interruption_;
  std::mutex warnings_mutex_;
  std::vector<std::string> warnings_;
  PyThreadState* state_ = PyEval_SaveThread();
};

/// What `work(call)` returns, with the GIL released. It may touch no Python object.
template <class Work>
auto without_gil(const Work& work) {
  using Result = std::invoke_result_t<Work, Call&>;
  if constexpr (std::is_void_v<Result>) {
    Call::run(std::cref(work));
  } else {
    Result result{};
    Call::run([&](Call& call) { result = work(call); });
    return result;
  }
}

}  // namespace cruor::python
