#pragma once

#include <string>

namespace cruor {

std::string base64(std::string bytes);

}  // namespace cruor
