#pragma once

#include <mutex>

namespace cruor {

/// An OpenGL 4.1 core context with no window, on a GPU if EGL offers one, or else in software.
class HeadlessContext {
 public:
  /// Throws InputError, with the remedy, if there is none to be had. It is left current.
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  ~HeadlessContext();

  /// Threads take turns at the driver, so this waits until other threads have released theirs.
  bool make_current();
  void release();

 private:
  bool open(unsigned platform, void* device);

  std::unique_lock<std::recursive_mutex> turn_;
  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace cruor
