#include "render/program.hpp"

#include <fmt/core.h>

#include <set>
#include <sstream>
#include <stdexcept>

namespace cruor::gl {
namespace {

/// GLSL has no #include of its own. Each file is taken once.
std::string with_includes(const std::string& file, std::set<std::string>& taken) {
  if (!taken.insert(file).second) return "";
  constexpr std::string_view directive = "#include \"";
  std::istringstream lines{std::string(shader_text(file))};
  std::string text;
  for (std::string line; std::getline(lines, line); text += '\n') {
    if (line.starts_with(directive)) {
      line.pop_back();
      line = with_includes(line.substr(directive.size()), taken);
    }
    text += line;
  }
  return text;
}

std::string log_of(GLuint name, void (*get_log)(GLuint, GLsizei, GLsizei*, GLchar*)) {
  std::array<char, 2048> log{};
  get_log(name, log.size(), nullptr, log.data());
  return log.data();
}

Name compile(GLenum stage, const std::string& file, const std::string& macros) {
  std::set<std::string> taken;
  const std::string text = "#version 410 core\n" + macros + with_includes(file, taken);
  const char* source = text.c_str();
  Name shader(glCreateShader(stage), [](GLuint name) { glDeleteShader(name); });
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == 0) throw std::runtime_error(file + ": " + log_of(shader, glGetShaderInfoLog));
  return shader;
}

}  // namespace

Program::Program(const std::string& vertex, const std::string& fragment, const std::string& macros)
    : name_(glCreateProgram(), [](GLuint name) { glDeleteProgram(name); }) {
  glAttachShader(name_, compile(GL_VERTEX_SHADER, vertex + ".vert.glsl", macros));
  glAttachShader(name_, compile(GL_FRAGMENT_SHADER, fragment + ".frag.glsl", macros));
  glLinkProgram(name_);
  GLint linked = 0;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked == 0) throw std::runtime_error(fragment + ": " + log_of(name_, glGetProgramInfoLog));
}

Program& Program::use() {
  glUseProgram(name_);
  return *this;
}

Program& Program::set(const std::string& name, int value) {
  glUniform1i(locate(name), value);
  return *this;
}

Program& Program::set(const std::string& name, double value) {
  glUniform1f(locate(name), static_cast<float>(value));
  return *this;
}

Program& Program::set(const std::string& name, const glm::dvec2& value) {
  const glm::vec2 single(value);
  glUniform2fv(locate(name), 1, &single.x);
  return *this;
}

Program& Program::set(const std::string& name, const glm::dvec3& value) {
  const glm::vec3 single(value);
  glUniform3fv(locate(name), 1, &single.x);
  return *this;
}

Program& Program::set(const std::string& name, const glm::dvec4& value) {
  const glm::vec4 single(value);
  glUniform4fv(locate(name), 1, &single.x);
  return *this;
}

Program& Program::set(const std::string& name, const glm::dmat4& value) {
  const glm::mat4 single(value);
  glUniformMatrix4fv(locate(name), 1, GL_FALSE, &single[0].x);
  return *this;
}

Program& Program::set(const std::string& name, const Texture& texture) {
  if (locate(name) < 0) return *this;
  const int unit = units_.try_emplace(name, units_.size() + 1).first->second;
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(texture.target, texture.name);
  return set(name, unit);
}

Program& Programs::use(const std::string& vertex, const std::string& fragment, Macros macros) {
  std::string lines;
  for (const auto& [name, value] : macros) lines += fmt::format("#define {} {}\n", name, value);
  return compiled_.try_emplace({vertex, fragment, lines}, vertex, fragment, lines)
      .first->second.use();
}

}  // namespace cruor::gl
