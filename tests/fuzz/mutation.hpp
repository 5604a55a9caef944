#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

/// libFuzzer's own changes to bytes.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

// For mutators that know their format.
namespace cruor {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return engine_() % count; }

  template <class T>
  T pick(const std::vector<T>& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937 engine_;
};

/// Makes `bytes` the input, as far as there is room. Returns its size.
inline std::size_t put_back(const std::string& bytes, std::uint8_t* data, std::size_t room) {
  return bytes.copy(reinterpret_cast<char*>(data), room);
}

}  // namespace cruor
