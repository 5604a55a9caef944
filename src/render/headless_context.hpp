#pragma once

namespace cruor {

/// An OpenGL 4.1 core context with no window, on a GPU if EGL offers one, or else in software.
class HeadlessContext {
 public:
  /// Throws InputError, with the remedy, if there is none to be had. It is left current.
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  ~HeadlessContext();

  /// A context is current on one thread at most, so release it before another thread takes it.
  bool make_current() const;
  void release() const;

 private:
  bool open(unsigned platform, void* device);

  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace cruor
