// The library's only calls to POSIX. A port to another system replaces this file.

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <new>
#include <system_error>

#include "backend/pages.hpp"
#include "backend/system.hpp"

namespace cruor {

void* allocate_pages(std::size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  return pages;
}

void release_pages(void* pages, std::size_t bytes) noexcept { munmap(pages, bytes); }

void set_pages_open(void* pages, std::size_t bytes, bool open) {
  if (mprotect(pages, bytes, open ? PROT_READ | PROT_WRITE : PROT_NONE) != 0) {
    throw std::system_error(errno, std::generic_category(), "mprotect");
  }
}

std::size_t host_memory() {
  const auto physical = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::size_t limit = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> limit ? std::min(physical, limit) : physical;
}

std::error_code write_refusal(const std::filesystem::path& path) {
  return {access(path.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

bool loads_library(const char* name) { return dlopen(name, RTLD_LAZY) != nullptr; }

}  // namespace cruor
