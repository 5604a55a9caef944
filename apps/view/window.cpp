#include "view/window.hpp"

// Epoxy takes the place of the OpenGL header that GLFW would include.
#include "render/gl.hpp"
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <fmt/core.h>
#include <imgui.h>

#include "world/input_error.hpp"

namespace cruor {
namespace {

constexpr double longest_wait = 0.25;       ///< s
constexpr double software_interval = 0.05;  ///< s, from one frame that is drawn to the next

/// Dear ImGui answers input one or two frames late.
constexpr int frames_to_settle = 2;

[[noreturn]] void refuse(const char* need, const char* remedy) {
  const char* cause = "";
  glfwGetError(&cause);
  throw InputError("", fmt::format("the viewer needs {} ({}). {}, or film the scene with cruor run",
                                   need, cause, remedy));
}

struct Glfw {
  Glfw() {
    if (glfwInit() == GLFW_FALSE) {
      refuse("a display", "Start it on a desktop, through ssh -X or under xvfb-run");
    }
  }
  Glfw(const Glfw&) = delete;
  ~Glfw() { glfwTerminate(); }
};

GLFWwindow* open_window(std::array<int, 2> size) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  GLFWwindow* window = glfwCreateWindow(size[0], size[1], "Cruor", nullptr, nullptr);
  if (window == nullptr) {
    refuse("a window with OpenGL 4.1",
           "Install a driver (on Debian: apt install libgl1 libglx-mesa0 libgl1-mesa-dri)");
  }
  glfwSetWindowSizeLimits(window, 320, 240, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  return window;
}

void style_for(float scale) {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.FontGlobalScale = scale;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = style.FrameRounding = style.GrabRounding = 3;
  style.WindowBorderSize = 0;
  style.Colors[ImGuiCol_WindowBg].w = 0.82F;
  // A bright grab would hide the figure on its slider.
  style.Colors[ImGuiCol_SliderGrab].w = style.Colors[ImGuiCol_SliderGrabActive].w = 0.55F;
  style.ScaleAllSizes(scale);
}

}  // namespace

struct Window::Parts {
  explicit Parts(std::array<int, 2> size) : window(open_window(size)) {}

  Glfw glfw;
  GLFWwindow* window;
  gl::Canvas canvas;
  gl::Texture picture;
  std::vector<Keystroke> keys;
  std::string title;
  int unsettled = frames_to_settle;
  double next_draw = 0;  ///< on GLFW's clock
  bool has_skipped = false;
};

Window::Window(std::array<int, 2> size) : parts_(std::make_unique<Parts>(size)) {
  GLFWwindow* window = parts_->window;
  glfwSetWindowUserPointer(window, parts_.get());
  // Dear ImGui's own callbacks pass each event on to these.
  glfwSetKeyCallback(window, [](GLFWwindow* own, int key, int, int action, int modifiers) {
    Parts& parts = *static_cast<Parts*>(glfwGetWindowUserPointer(own));
    if (action == GLFW_PRESS) parts.keys.push_back({key, (modifiers & GLFW_MOD_CONTROL) != 0});
    parts.unsettled = frames_to_settle;
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* own, int, int, int) {
    static_cast<Parts*>(glfwGetWindowUserPointer(own))->unsettled = frames_to_settle;
  });
  ImGui::CreateContext();
  float scale = 1;
  glfwGetWindowContentScale(window, &scale, nullptr);
  style_for(std::round(std::max(scale, 1.0F)));
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  ImGui_ImplOpenGL3_Init("#version 410");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Window::wake() { glfwPostEmptyEvent(); }

std::vector<Keystroke> Window::begin_frame() {
  if (parts_->unsettled > 0) {
    --parts_->unsettled;
    glfwPollEvents();
  } else {
    const double until_due = std::max(parts_->next_draw - glfwGetTime(), 1e-3);
    glfwWaitEventsTimeout(parts_->has_skipped ? until_due : longest_wait);
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  return std::exchange(parts_->keys, {});
}

bool Window::is_due() const { return glfwGetTime() >= parts_->next_draw; }

void Window::skip() {
  ImGui::EndFrame();
  parts_->has_skipped = true;
}

void Window::draw() {
  parts_->has_skipped = false;
  if (draws_in_software()) parts_->next_draw = glfwGetTime() + software_interval;
  const auto [width, height] = pixels();
  const gl::Texture& picture = parts_->picture;
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  if (picture.name == 0) {
    glClear(GL_COLOR_BUFFER_BIT);
  } else {
    parts_->canvas.draw_to({&picture});
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, picture.size.x, picture.size.y, 0, height, width, 0,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
  }
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

Picture Window::read() const {
  const auto [width, height] = pixels();
  const gl::Texture copy({width, height}, GL_RGBA8);
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
  return {width, height, parts_->canvas.read<std::uint8_t>(copy, GL_RGB, 3)};
}

void Window::present() { glfwSwapBuffers(parts_->window); }

void Window::set_picture(const Picture& picture) {
  parts_->picture = {{picture.width, picture.height}, GL_RGBA8};
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, picture.width, picture.height, GL_RGB, GL_UNSIGNED_BYTE,
                  picture.rgb.data());
}

void Window::set_title(const std::string& title) {
  if (std::exchange(parts_->title, title) != title) {
    glfwSetWindowTitle(parts_->window, title.c_str());
  }
}

std::array<int, 2> Window::pixels() const {
  int width = 0, height = 0;
  glfwGetFramebufferSize(parts_->window, &width, &height);
  return {std::max(width, 1), std::max(height, 1)};
}

bool Window::is_closed() const { return glfwWindowShouldClose(parts_->window) == GLFW_TRUE; }

bool Window::draws_in_software() const {
  return std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER)))
      .starts_with("llvmpipe");
}

}  // namespace cruor
