#pragma once

#include <map>
#include <string>
#include <string_view>

#include "render/gl.hpp"

namespace cruor::gl {

/// A linked pair of shaders. Its setters need it in use, and pass over names that it lacks.
class Program {
 public:
  Program(const std::string& vertex, const std::string& fragment, const std::string& macros);

  Program& use();
  Program& set(const std::string& name, int value);
  Program& set(const std::string& name, double value);
  Program& set(const std::string& name, const glm::dvec2& value);
  Program& set(const std::string& name, const glm::dvec3& value);
  Program& set(const std::string& name, const glm::dvec4& value);
  Program& set(const std::string& name, const glm::dmat4& value);
  Program& set(const std::string& name, const Texture& texture);

 private:
  GLint locate(const std::string& name) const { return glGetUniformLocation(name_, name.c_str()); }

  Name name_;
  std::map<std::string, int> units_;
};

/// Compiles each program when it is first wanted.
class Programs {
 public:
  using Macros = std::initializer_list<std::pair<const char*, int>>;

  /// Puts to use the program of shaders/`vertex`.vert.glsl and shaders/`fragment`.frag.glsl.
  Program& use(const std::string& vertex, const std::string& fragment, Macros macros = {});

 private:
  std::map<std::array<std::string, 3>, Program> compiled_;
};

/// The text of a file in shaders/, as it was at build time.
std::string_view shader_text(std::string_view file);

}  // namespace cruor::gl
