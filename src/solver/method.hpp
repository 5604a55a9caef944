#pragma once

namespace cruor {

enum class PressureMethod { pcisph, dfsph };

}  // namespace cruor
