#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "render/picture.hpp"

namespace cruor {

struct Keystroke {
  int key = 0;  ///< as GLFW numbers them
  bool has_control = false;
};

/// The program's one window: a picture, with Dear ImGui over it. It belongs to the main thread.
class Window {
 public:
  /// Throws InputError, with the remedy, if there is no display or it has no OpenGL.
  explicit Window(std::array<int, 2> size);
  Window(const Window&) = delete;
  ~Window();

  /// Ends a wait in `begin_frame`, from any thread.
  static void wake();

  /// Waits a short while for input, and starts a frame of Dear ImGui. Returns the keys that were
  /// struck, in order.
  std::vector<Keystroke> begin_frame();

  /// Whether it is time to draw. In software a frame is dear, and the mouse alone would use up a
  /// core, so most are skipped. Another then follows shortly.
  bool is_due() const;
  void skip();

  /// Draws the frame. `present` then shows it, and until then it can be read.
  void draw();
  Picture read() const;
  void present();

  /// It is stretched to fill the window.
  void set_picture(const Picture& picture);
  void set_title(const std::string& title);

  std::array<int, 2> pixels() const;
  bool is_closed() const;
  bool draws_in_software() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace cruor
