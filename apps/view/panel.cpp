#include "view/panel.hpp"

#include <fmt/core.h>
#include <imgui.h>

namespace cruor {
namespace {

constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize;

// In heights of the font.
constexpr float margin = 0.7F, panel_width = 21, vitals_width = 24, label_width = 7;

float ems(float count) { return count * ImGui::GetFontSize(); }

void begin_corner(const char* name, bool is_right, float width, ImGuiWindowFlags flags) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({is_right ? display.x - ems(margin + width) : ems(margin), ems(margin)});
  ImGui::SetNextWindowSizeConstraints({ems(width), 0}, {ems(width), display.y - ems(2 * margin)});
  ImGui::Begin(name, nullptr, flags);
}

void show_figure(const char* name, const std::string& value) {
  ImGui::TextUnformatted(name);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(value.c_str()).x);
  ImGui::TextUnformatted(value.c_str());
}

/// `value` is in SI units, and the slider shows it times `scale`.
void slider(const char* label, double& value, double scale, double low, double high,
            const char* format, ImGuiSliderFlags flags = 0) {
  double shown = scale * value;
  if (ImGui::SliderScalar(label, ImGuiDataType_Double, &shown, &low, &high, format,
                          flags | ImGuiSliderFlags_AlwaysClamp)) {
    value = shown / scale;
  }
}

template <class Enum, std::size_t count>
void choice(const char* label, Enum& value, const std::array<const char*, count>& names) {
  int index = static_cast<int>(value);
  if (ImGui::Combo(label, &index, names.data(), count)) value = static_cast<Enum>(index);
}

void show_buttons(Controls& controls) {
  if (ImGui::Button(controls.is_paused ? "Run###pause" : "Pause###pause", {ems(3.6F), 0})) {
    controls.is_paused = !controls.is_paused;
  }
  ImGui::SameLine();
  if (ImGui::Button("Step")) ++controls.steps;
  ImGui::SameLine();
  controls.wants_reset |= ImGui::Button("Reset");
  ImGui::SameLine();
  controls.wants_screenshot |= ImGui::Button("Screenshot");
}

void show_tools(const WorldDefinition& scene, Intent& intent) {
  if (ImGui::RadioButton("0 empty hand", !intent.held)) intent.held.reset();
  for (std::size_t k = 0; k < scene.tools.size(); ++k) {
    ImGui::PushID(static_cast<int>(k));
    const std::string label = fmt::format("{} {}", k + 1, scene.tools[k].name);
    if (ImGui::RadioButton(label.c_str(), intent.held == k)) intent.held = k;
    ImGui::SameLine(ems(panel_width - label_width - 0.3F));
    bool is_kept = intent.kept_on[k];
    const bool is_probe = scene.tools[k].kind == ToolKind::probe;
    if (ImGui::Checkbox(is_probe ? "keep" : "keep on", &is_kept)) intent.kept_on[k] = is_kept;
    ImGui::PopID();
  }
  if (!intent.held) return;
  slider("hover", intent.hovers[*intent.held], 1e3, 0, 1e3 * most_hover * scene.spacing, "%.3g mm",
         ImGuiSliderFlags_NoRoundToFormat);
}

void show_material(const MaterialDefinition& material, Tuning& tuning) {
  const Tuning own = tuning_of(material);
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(material.name.c_str());
  if (tuning != own) {
    ImGui::SameLine(ems(panel_width - label_width - 0.3F));
    if (ImGui::Button("Restore")) tuning = own;
  }
  slider("density", tuning.density, 1, own.density / 2, 2 * own.density, "%.0f kg/m3");
  if (material.viscosity > 0) {
    const std::string format =
        fmt::format("{:.3g} mPa s", 1e3 * material.viscosity * tuning.viscosity_scale);
    slider("viscosity", tuning.viscosity_scale, 1, 0.1, 1000, ("x%.2f: " + format).c_str(),
           ImGuiSliderFlags_Logarithmic);
  }
  slider("tension", tuning.surface_tension, 1e3, 0, max(150.0, 2e3 * own.surface_tension),
         "%.1f mN/m");
}

void show_view(Controls& controls) {
  Shot& shot = controls.shot;
  choice("liquid", shot.view, std::array{"surface", "particles"});
  if (shot.view == LiquidView::particles) {
    choice("color by", shot.color_by, std::array{"material", "speed", "pressure"});
  }
  choice("quality", shot.quality, quality_names);
}

void show_help(bool has_tools) {
  if (has_tools) {
    show_figure("1-9, 0", "pick up, put down");
    show_figure("left button", "use the instrument");
    show_figure("shift wheel, up, down", "hover");
    show_figure("K", "leave it there, working");
  }
  show_figure("right drag", "orbit");
  show_figure("middle or shift drag", "pan");
  show_figure("wheel, C", "zoom, camera home");
  show_figure("space, right, R", "pause, step, reset");
  show_figure("V, H", "view, hide panel");
  show_figure("F12, ctrl Q", "screenshot, quit");
}

bool section(const char* name) {
  return ImGui::CollapsingHeader(name, ImGuiTreeNodeFlags_DefaultOpen);
}

}  // namespace

void show_vitals(const LiveStatus& status, double frame_rate, const std::string& notice) {
  const Vitals& vitals = status.vitals;
  begin_corner("vitals", true, vitals_width, fixed_window | ImGuiWindowFlags_NoInputs);
  ImGui::SetWindowFontScale(2);
  show_figure("Blood loss", fmt::format("{:.2f} mL", vitals.blood_loss));
  ImGui::SetWindowFontScale(1);
  show_figure("bleeding", fmt::format("{:.1f} mL/min", 60 * vitals.bleeding));
  show_figure("in the field", fmt::format("{:.2f} mL", vitals.in_field));
  show_figure("suctioned", fmt::format("{:.2f} mL", vitals.suctioned));
  ImGui::Separator();
  show_figure("time", fmt::format("{:.2f} s", vitals.time));
  show_figure("real-time factor",
              status.is_paused ? "paused" : fmt::format("{:.2f}", status.real_time_factor));
  show_figure("particles", fmt::format("{}", vitals.particles));
  show_figure("pictures a second", fmt::format("{:.1f}", frame_rate));
  if (!notice.empty()) ImGui::TextWrapped("%s", notice.c_str());
  ImGui::PushStyleColor(ImGuiCol_Text, {1, 0.75F, 0.3F, 1});
  if (!status.trouble.empty()) ImGui::TextWrapped("%s", status.trouble.c_str());
  ImGui::PopStyleColor();
  ImGui::End();
}

void show_panel(const WorldDefinition& scene, Controls& controls) {
  begin_corner("panel", false, panel_width, fixed_window);
  ImGui::PushItemWidth(-ems(label_width - 1));
  show_buttons(controls);
  if (!scene.tools.empty() && section("Instruments")) show_tools(scene, controls.intent);
  if (section("Liquids")) {
    for (std::size_t k = 0; k < scene.materials.size(); ++k) {
      ImGui::PushID(static_cast<int>(k));
      show_material(scene.materials[k], controls.intent.tunings[k]);
      ImGui::PopID();
    }
  }
  if (section("View")) show_view(controls);
  if (section("Mouse and keys")) show_help(!scene.tools.empty());
  ImGui::PopItemWidth();
  ImGui::End();
}

}  // namespace cruor
