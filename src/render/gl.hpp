#pragma once

#include <epoxy/gl.h>

#include <array>
#include <glm/mat4x4.hpp>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

// Owners of OpenGL objects. Each lives and dies in the context that is current.
namespace cruor::gl {

class Name {
 public:
  using Release = void (*)(GLuint);

  Name() = default;
  Name(GLuint value, Release release) : value_(value), release_(release) {}
  Name(Name&& other) noexcept { *this = std::move(other); }
  Name& operator=(Name&& other) noexcept {
    std::swap(value_, other.value_);
    std::swap(release_, other.release_);
    return *this;
  }
  ~Name() {
    if (value_ != 0) release_(value_);
  }

  operator GLuint() const { return value_; }

 private:
  GLuint value_ = 0;
  Release release_ = nullptr;
};

struct Texture {
  Texture() = default;
  Texture(glm::ivec2 extent, GLenum sized_format, GLint filter = GL_NEAREST);

  bool is_depth() const { return format == GL_DEPTH_COMPONENT32F; }

  Name name;
  glm::ivec2 size{};
  GLenum format = 0;
  GLenum target = GL_TEXTURE_2D;
};

/// A list of vec4 that shaders read as a samplerBuffer.
class Table {
 public:
  Table();
  void fill(std::span<const glm::vec4> rows);
  const Texture& texture() const { return texture_; }

 private:
  Name buffer_;
  Texture texture_;
};

/// One framebuffer, whose attachments change from pass to pass.
class Canvas {
 public:
  Canvas();

  /// Colour textures take the shader's outputs in order, and one texture may hold depth.
  void draw_to(std::initializer_list<const Texture*> textures) const;

  /// Sets colour to `value`, and depth to its first component. Both obey the scissor.
  void clear(const Texture& texture, glm::vec4 value = glm::vec4(0)) const;
  void copy(const Texture& from, const Texture& to) const;

  /// Rows run from the top.
  template <class Channel>
  std::vector<Channel> read(const Texture& texture, GLenum layout, int channels) const {
    std::vector<Channel> pixels(std::size_t{1} * texture.size.x * texture.size.y * channels);
    read(texture, layout, sizeof(Channel) == 1 ? GL_UNSIGNED_BYTE : GL_FLOAT,
         std::as_writable_bytes(std::span(pixels)));
    return pixels;
  }

  /// Shades every pixel, as if at the far plane.
  void cover() const;

  /// Shades only the pixels where something was drawn into `depth`, and spends nothing on the rest.
  void cover_drawn(const Texture& depth, const Texture& output) const;

  /// Draws two triangles for each of `count` things, which the shader finds from gl_VertexID.
  void draw_sprites(std::size_t first, std::size_t count) const;

 private:
  void read(const Texture& texture, GLenum layout, GLenum type, std::span<std::byte> bytes) const;

  Name framebuffer_, source_, no_vertices_;
};

class Geometry {
 public:
  Geometry();

  /// `Value` is one or more floats.
  template <class Value>
  void set_attribute(GLuint location, const std::vector<Value>& values) {
    set_attribute(location, std::as_bytes(std::span(values)), sizeof(Value));
  }

  /// Without these, each three vertices are a triangle.
  void set_triangles(std::span<const std::array<std::uint32_t, 3>> triangles);
  void draw() const;

 private:
  void set_attribute(GLuint location, std::span<const std::byte> bytes, std::size_t stride);

  Name vertex_array_;
  std::vector<Name> buffers_;
  GLsizei count_ = 0;
  bool is_indexed_ = false;
};

/// Turns an OpenGL capability on for a scope. Between scopes, all are off.
class Enabled {
 public:
  explicit Enabled(GLenum capability) : capability_(capability) { glEnable(capability); }
  Enabled(const Enabled&) = delete;
  ~Enabled() { glDisable(capability_); }

 private:
  GLenum capability_;
};

/// Throws if OpenGL has met an error, such as a lack of memory.
void check_errors();

}  // namespace cruor::gl
