#include "child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

namespace cruor {
namespace {

/// Returns 0, or the number of the error.
int spawn(pid_t& id, std::vector<std::string>& arguments, int input, int output) {
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> arguments)
    : name_(arguments.front()), messages_(std::tmpfile()) {
  // A program that dies must fail a write, and not kill this one.
  std::signal(SIGPIPE, SIG_IGN);
  int ends[2];
  if (!messages_ || pipe2(ends, O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot make a pipe and log for " + name_);
  }
  const File reader(fdopen(ends[0], "rb"));
  input_.reset(fdopen(ends[1], "wb"));
  if (const int error = spawn(id_, arguments, ends[0], fileno(messages_.get()))) {
    throw std::system_error(error, std::generic_category(), "cannot start " + name_);
  }
}

ChildProcess::~ChildProcess() {
  if (input_) wait();
}

void ChildProcess::send(std::span<const std::uint8_t> bytes) {
  if (!input_) fail(0);
  if (std::fwrite(bytes.data(), 1, bytes.size(), input_.get()) != bytes.size() ||
      std::fflush(input_.get()) != 0) {
    fail(wait());
  }
}

void ChildProcess::finish() {
  if (!input_) fail(0);
  if (const int status = wait(); status != 0) fail(status);
}

int ChildProcess::wait() {
  input_.reset();
  int status = 0;
  waitpid(id_, &status, 0);
  return status;
}

void ChildProcess::fail(int status) {
  std::string said(1000, '\0');
  std::rewind(messages_.get());
  said.resize(std::fread(said.data(), 1, said.size(), messages_.get()));
  said.erase(said.find_last_not_of(" \r\n") + 1);
  const std::string ending =
      WIFSIGNALED(status) ? fmt::format("was killed by signal {}", WTERMSIG(status))
      : status != 0       ? fmt::format("failed with status {}", WEXITSTATUS(status))
                          : "stopped before the end of its input";
  throw std::runtime_error(fmt::format("{} {}{}{}", name_, ending, said.empty() ? "" : ": ", said));
}

}  // namespace cruor
