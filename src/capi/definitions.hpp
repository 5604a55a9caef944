#pragma once

#include "capi/values.hpp"
#include "io/scene/scene.hpp"

// The host's definition structs, as the engine's. These refuse only what the engine could not be
// told; it checks the values. `place` is what messages call the struct.
namespace cruor::capi {

MaterialDefinition definition_of(const std::string& place, const cruor_material_def& def);
InterfaceDefinition definition_of(const std::string& place, const cruor_interface_def& def);
SolidDefinition definition_of(const std::string& place, const cruor_solid_def& def);
FluidDefinition definition_of(const std::string& place, const cruor_fluid_def& def);
SourceDefinition definition_of(const std::string& place, const cruor_source_def& def);
ToolDefinition definition_of(const std::string& place, const cruor_tool_def& def);
DrainDefinition definition_of(const std::string& place, const cruor_drain_def& def);
ProbeDefinition definition_of(const std::string& place, const cruor_probe_def& def);
TissueEntry definition_of(const std::string& place, const cruor_tissue_def& def);
CameraDefinition definition_of(const std::string& place, const cruor_camera_def& def);

Scene scene_of(const cruor_world_def& def);
SceneText scene_text_of(const char* json, const cruor_files* files);

/// Its strings are the material's.
cruor_material_def to_c(const MaterialDefinition& material);

}  // namespace cruor::capi
