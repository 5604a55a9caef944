# cmake -DSHADERS=LIST -DOUTPUT=FILE -P embed_shaders.cmake writes the source of shader_text().
set(text "#include \"render/program.hpp\"\n\n")
string(APPEND text "std::string_view cruor::gl::shader_text(std::string_view file) {\n")
foreach(path IN LISTS SHADERS)
  file(READ ${path} shader)
  get_filename_component(name ${path} NAME)
  string(APPEND text "  if (file == \"${name}\") return R\"glsl(${shader})glsl\";\n")
endforeach()
file(WRITE ${OUTPUT} "${text}  return \"#error no such file\";\n}\n")
