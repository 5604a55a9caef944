#include "render/gl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace cruor::gl {
namespace {

constexpr GLenum max_attachments = 3;

Name generate(void (*make)(GLsizei, GLuint*), Name::Release release) {
  GLuint value = 0;
  make(1, &value);
  return {value, release};
}

Name new_texture() {
  return generate(glGenTextures, [](GLuint name) { glDeleteTextures(1, &name); });
}
Name new_buffer() {
  return generate(glGenBuffers, [](GLuint name) { glDeleteBuffers(1, &name); });
}
Name new_framebuffer() {
  return generate(glGenFramebuffers, [](GLuint name) { glDeleteFramebuffers(1, &name); });
}
Name new_vertex_array() {
  return generate(glGenVertexArrays, [](GLuint name) { glDeleteVertexArrays(1, &name); });
}

void upload(GLenum target, GLuint buffer, std::span<const std::byte> bytes) {
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

}  // namespace

Texture::Texture(glm::ivec2 extent, GLenum sized_format, GLint filter)
    : name(new_texture()), size(extent), format(sized_format) {
  // Programs leave unit 0 alone, so that making a texture unbinds none of theirs.
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(target, name);
  glTexImage2D(target, 0, static_cast<GLint>(format), size.x, size.y, 0,
               is_depth() ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, nullptr);
  glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Table::Table() : buffer_(new_buffer()) {
  texture_.name = new_texture();
  texture_.target = GL_TEXTURE_BUFFER;
}

void Table::fill(std::span<const glm::vec4> rows) {
  upload(GL_TEXTURE_BUFFER, buffer_, std::as_bytes(rows));
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_BUFFER, texture_.name);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer_);
}

Canvas::Canvas()
    : framebuffer_(new_framebuffer()),
      source_(new_framebuffer()),
      no_vertices_(new_vertex_array()) {}

void Canvas::draw_to(std::initializer_list<const Texture*> textures) const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  std::vector<GLenum> outputs;
  GLuint depth = 0;
  for (const Texture* texture : textures) {
    glViewport(0, 0, texture->size.x, texture->size.y);
    if (texture->is_depth()) {
      depth = texture->name;
    } else {
      outputs.push_back(GL_COLOR_ATTACHMENT0 + outputs.size());
      glFramebufferTexture(GL_FRAMEBUFFER, outputs.back(), texture->name, 0);
    }
  }
  for (GLenum unused = outputs.size(); unused < max_attachments; ++unused) {
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + unused, 0, 0);
  }
  glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth, 0);
  glDrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
  glReadBuffer(outputs.empty() ? GL_NONE : GL_COLOR_ATTACHMENT0);
}

void Canvas::clear(const Texture& texture, glm::vec4 value) const {
  draw_to({&texture});
  glClearBufferfv(texture.is_depth() ? GL_DEPTH : GL_COLOR, 0, &value.x);
}

void Canvas::copy(const Texture& from, const Texture& to) const {
  draw_to({&to});
  glBindFramebuffer(GL_READ_FRAMEBUFFER, source_);
  glFramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, from.name, 0);
  glBlitFramebuffer(0, 0, to.size.x, to.size.y, 0, 0, to.size.x, to.size.y, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

void Canvas::read(const Texture& texture, GLenum layout, GLenum type,
                  std::span<std::byte> bytes) const {
  draw_to({&texture});
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, texture.size.x, texture.size.y, layout, type, bytes.data());
  const std::size_t row = bytes.size() / texture.size.y;
  for (int y = 0; y < texture.size.y / 2; ++y) {
    std::ranges::swap_ranges(bytes.subspan(y * row, row), bytes.last((y + 1) * row));
  }
}

void Canvas::cover() const {
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Canvas::cover_drawn(const Texture& depth, const Texture& output) const {
  draw_to({&output, &depth});
  const Enabled test(GL_DEPTH_TEST);
  glDepthFunc(GL_GREATER);
  glDepthMask(GL_FALSE);
  cover();
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_LEQUAL);
}

void Canvas::draw_sprites(std::size_t first, std::size_t count) const {
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLES, static_cast<GLint>(6 * first), static_cast<GLsizei>(6 * count));
}

Geometry::Geometry() : vertex_array_(new_vertex_array()) {}

void Geometry::set_attribute(GLuint location, std::span<const std::byte> bytes,
                             std::size_t stride) {
  glBindVertexArray(vertex_array_);
  upload(GL_ARRAY_BUFFER, buffers_.emplace_back(new_buffer()), bytes);
  glVertexAttribPointer(location, static_cast<GLint>(stride / sizeof(float)), GL_FLOAT, GL_FALSE, 0,
                        nullptr);
  glEnableVertexAttribArray(location);
  if (!is_indexed_) count_ = static_cast<GLsizei>(bytes.size() / stride);
}

void Geometry::set_triangles(std::span<const std::array<std::uint32_t, 3>> triangles) {
  glBindVertexArray(vertex_array_);
  upload(GL_ELEMENT_ARRAY_BUFFER, buffers_.emplace_back(new_buffer()), std::as_bytes(triangles));
  count_ = static_cast<GLsizei>(3 * triangles.size());
  is_indexed_ = true;
}

void Geometry::draw() const {
  glBindVertexArray(vertex_array_);
  if (is_indexed_) {
    glDrawElements(GL_TRIANGLES, count_, GL_UNSIGNED_INT, nullptr);
  } else {
    glDrawArrays(GL_TRIANGLES, 0, count_);
  }
}

void check_errors() {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) {
    throw std::runtime_error(
        R"(OpenGL ran out of memory; lower a camera's "resolution" or "supersampling")");
  }
  if (error != GL_NO_ERROR) throw std::runtime_error(fmt::format("OpenGL error {:#x}", error));
}

}  // namespace cruor::gl
