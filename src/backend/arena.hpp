#pragma once

#include <memory>
#include <vector>

#include "backend/backend.hpp"

namespace cruor {

template <class T>
void upload(Backend& backend, T* array, const std::vector<T>& items) {
  if (!items.empty()) backend.upload(array, items.data(), items.size() * sizeof(T));
}

/// Owns arrays in a back end's memory, and frees them together.
class Arena {
 public:
  explicit Arena(Backend& backend) : backend_(&backend) {}

  template <class T>
  T* make(std::size_t count) {
    if (count == 0) return nullptr;
    blocks_.emplace_back(nullptr, Release{backend_, count * sizeof(T)});
    blocks_.back().reset(backend_->allocate(count * sizeof(T)));
    return static_cast<T*>(blocks_.back().get());
  }

  template <class T>
  T* copy(const std::vector<T>& items) {
    T* array = make<T>(items.size());
    upload(*backend_, array, items);
    return array;
  }

  std::size_t bytes() const {
    std::size_t total = 0;
    for (const auto& block : blocks_) total += block.get_deleter().bytes;
    return total;
  }

  void clear() { blocks_.clear(); }

 private:
  struct Release {
    Backend* backend;
    std::size_t bytes;
    void operator()(void* memory) const { backend->release(memory, bytes); }
  };

  Backend* backend_;
  std::vector<std::unique_ptr<void, Release>> blocks_;
};

template <class T>
std::vector<T> download(Backend& backend, const T* array, std::size_t count) {
  std::vector<T> items(count);
  if (count > 0) backend.download(items.data(), array, count * sizeof(T));
  return items;
}

}  // namespace cruor
