#include "capi/guard.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <new>

#include "world/unstable.hpp"

namespace cruor::capi {
namespace {

thread_local std::array<char, 2048> last_error;

}  // namespace

cruor_status fail(cruor_status status, const char* message) noexcept {
  std::size_t size = std::min(std::strlen(message), last_error.size() - 1);
  const auto continues_character = [](unsigned char byte) { return (byte & 0xC0U) == 0x80U; };
  while (size > 0 && continues_character(message[size])) --size;
  *std::copy_n(message, size, last_error.data()) = '\0';
  return status;
}

void log(const cruor_execution* execution, cruor_severity severity, const char* message) noexcept {
  if (execution == nullptr || execution->log == nullptr) return;
  try {
    execution->log(execution->user, severity, message);
  } catch (...) {  // NOLINT(bugprone-empty-catch)
    // A logger written in C++ may throw, and there is nowhere left to say so.
  }
}

cruor_status report(const cruor_execution* execution) noexcept {
  // The logger goes first, as a call of its own might leave another message.
  const auto tell = [&](cruor_status status, const char* message) {
    log(execution, CRUOR_LOG_ERROR, message);
    return fail(status, message);
  };
  try {
    throw;
  } catch (const Refusal& refusal) {
    return tell(refusal.status(), refusal.what());
  } catch (const InputError& error) {
    return tell(CRUOR_BAD_INPUT, error.what());
  } catch (const Unstable& error) {
    return tell(CRUOR_UNSTABLE, error.what());
  } catch (const std::bad_alloc&) {
    return tell(CRUOR_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return tell(CRUOR_FAILED, error.what());
  } catch (...) {
    return tell(CRUOR_FAILED, "a callback threw an exception");
  }
}

}  // namespace cruor::capi

const char* cruor_last_error() { return cruor::capi::last_error.data(); }
const char* cruor_version() { return CRUOR_VERSION; }
