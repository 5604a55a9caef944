#pragma once

#include <gmock/gmock.h>

#include "host/hosted_world.hpp"

namespace cruor::test {

/// A vein bleeds into a dish, a cannula sucks from the pool, and cautery works by the wound.
inline constexpr const char* operation = R"({
  "spacing": "1 mm", "clotting_time_scale": 100,
  "solids": [{"name": "dish", "hollow": true, "contact_angle": "60 deg",
              "shape": {"box": {"min": "-8 0 -5 mm", "max": "8 60 5 mm"}}}],
  "fluids": [{"material": "blood", "shape": {"box": {"min": "-8 0 -5 mm", "max": "8 3 5 mm"}}}],
  "sources": [{"name": "vein", "material": "blood", "on": "dish", "position": "-5 0 0 mm",
               "diameter": "2 mm", "flow_rate": "0.3 mL/s", "pulse": {"amplitude": 0.5}}],
  "tools": [{"name": "sucker", "kind": "suction", "diameter": "2.5 mm", "length": "20 mm",
             "flow_rate": "0.2 mL/s", "position": "5 1.5 0 mm",
             "motion": [{"time": 2, "translate": "0 0 2 mm"}]},
            {"name": "cautery", "kind": "cautery", "power": "8 W", "length": "20 mm",
             "position": "-2 0.8 2 mm"}],
  "probes": [{"name": "floor", "kind": "pressure", "position": "2 0 -3 mm"}],
  "cameras": [{"name": "above", "position": "0 40 20 mm", "target": "0 0 0 mm", "resolution": [48, 32],
               "mask": true}]
})";

/// A scalpel cuts through a vessel, and an aspirator bites, in a slab that a probe presses.
inline constexpr const char* incision = R"({
  "spacing": "0.8 mm",
  "tissues": [{"name": "slab", "shape": {"box": {"min": "-8 -5 -6 mm", "max": "8 0 6 mm"}},
               "element_size": "1.6 mm", "youngs_modulus": "20 kPa", "tension": "4 kPa",
               "perfusion": "2000 mL/min/100mL",
               "fixed": [{"plane": {"point": "0 -4.5 0 mm", "normal": [0, 1, 0]}}],
               "vessels": [{"path": ["-3 -1 -6 mm", "-3 -1 6 mm"], "diameter": "1 mm",
                            "pressure": "15 mmHg"}]}],
  "tools": [{"name": "scalpel", "kind": "scalpel", "blade_length": "8 mm", "position": "-6 1 0 mm",
             "motion": [{"time": 0.05, "translate": "0 -4 0 mm"}, {"time": 0.4, "translate": "9 -4 0 mm"}]},
            {"name": "aspirator", "kind": "aspirator", "position": "5 1 -3.5 mm",
             "motion": [{"time": 0.4, "translate": "0 -3 0 mm"}]},
            {"name": "probe", "kind": "probe", "position": "3 0.5 4 mm",
             "motion": [{"time": 0.2, "translate": "0 -1.5 0 mm"}]}]
})";

inline constexpr const char* injection = R"({
  "spacing": "2 mm",
  "eye": {"posture": [{"time": 0, "posture": "supine"}, {"time": 1, "posture": "upright"}],
          "agent": "silicone_oil_1000", "fill": 0.3,
          "vents": [{"name": "flute", "position": "0 0 -10 mm", "bore": "0.7 mm", "length": "30 mm"}]},
  "sources": [{"name": "cannula", "material": "silicone_oil_1000", "on": "eye",
               "position": "0 9.8 5.2 mm", "flow_rate": "0.3 mL/s"}]
})";

inline HostedWorld world_of(const std::string& json, const std::vector<std::string>& edits = {},
                            Execution execution = {}) {
  if (execution.backend == BackendKind::cpu) execution.threads = 1;
  return HostedWorld(parse_scene({json}, edits), execution);
}

/// A square of two triangles, 40 mm wide.
inline Mesh sheet_at(double height) {
  return {std::make_shared<TriangleMesh>(TriangleMesh{
      {{-0.02, height, -0.02}, {0.02, height, -0.02}, {0.02, height, 0.02}, {-0.02, height, 0.02}},
      {{0, 2, 1}, {0, 3, 2}}})};
}

inline void expect_balance(const World& world) {
  for (const LedgerRow& row : world.ledger())
    EXPECT_EQ(row.initial + row.emitted, row.present + row.suctioned + row.drained + row.escaped);
}

inline auto refusal(const std::string& words) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

}  // namespace cruor::test
