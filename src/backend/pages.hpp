#pragma once

#include <cstddef>

// Memory straight from the operating system.
namespace cruor {

/// Zeroed pages, which take no memory until they are written. Throws std::bad_alloc.
void* allocate_pages(std::size_t bytes);
void release_pages(void* pages, std::size_t bytes) noexcept;

/// Touching closed pages ends the program.
void set_pages_open(void* pages, std::size_t bytes, bool open);

/// The machine's memory in bytes, or its container's if that is less.
std::size_t host_memory();

}  // namespace cruor
