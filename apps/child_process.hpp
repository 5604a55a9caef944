#pragma once

#include <sys/types.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace cruor {

/// Another program, started with no shell, that reads what this one sends. It has a process group
/// of its own, so Ctrl-C does not reach it, and it ends when its input does.
class ChildProcess {
 public:
  /// Looks for the first argument on the PATH. Throws std::system_error.
  explicit ChildProcess(std::vector<std::string> arguments);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Throws std::runtime_error, with what the program said, if it has stopped reading.
  void send(std::span<const std::uint8_t> bytes);

  /// Ends its input, and waits. Throws std::runtime_error, with what it said, if it failed.
  void finish();

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  using File = std::unique_ptr<std::FILE, Close>;

  int wait();
  [[noreturn]] void fail(int status);

  std::string name_;
  File messages_, input_;
  pid_t id_ = 0;
};

}  // namespace cruor
