#include "state/archive.hpp"

#include <algorithm>
#include <cmath>

#include "world/input_error.hpp"

namespace cruor {
namespace {

template <class Real>
bool is_within(std::string_view bytes, double largest) {
  bool within = true;
  for (std::size_t at = 0; at + sizeof(Real) <= bytes.size(); at += sizeof(Real)) {
    Real value = 0;
    std::memcpy(&value, &bytes[at], sizeof value);
    within &= std::abs(value) <= largest;
  }
  return within;
}

}  // namespace

bool Archive::is_sound(std::string_view bytes, float, double largest) {
  return is_within<float>(bytes, largest);
}
bool Archive::is_sound(std::string_view bytes, double, double largest) {
  return is_within<double>(bytes, largest);
}
bool Archive::is_sound(std::string_view bytes, bool, double) {
  return std::ranges::all_of(bytes, [](char byte) { return byte == 0 || byte == 1; });
}

bool Archive::is_missing() const {
  const auto first = read_->lower_bound(path_);
  return is_reading() && (first == read_->end() || !first->first.starts_with(path_));
}

Archive Archive::operator[](std::string_view name) const {
  return {read_, written_, std::string(path_).append(name) + '\t'};
}

void Archive::require(bool is_sound, std::string_view what) const {
  if (is_sound || !is_reading()) return;
  std::string path = std::string(path_).append(what);
  std::ranges::replace(path, '\t', '.');
  throw InputError("", "the saved state is unsound, in " + path);
}

void Archive::forget() const {
  for (auto at = written_->lower_bound(path_);
       at != written_->end() && at->first.starts_with(path_);)
    at = written_->erase(at);
}

const Archive& Archive::value(std::string_view name, std::string& text) const {
  if (!is_reading()) {
    put(name, text.data(), text.size());
  } else if (const std::string* bytes = find(name)) {
    text = *bytes;
  }
  return *this;
}

const Archive& Archive::value(std::string_view name, std::optional<double>& own) const {
  if (is_reading() ? find(name) != nullptr : own.has_value()) {
    double number = own.value_or(0);
    value(name, number);
    own = number;
  }
  return *this;
}

void Archive::put(std::string_view name, const void* data, std::size_t bytes) const {
  std::string& kept = (*written_)[std::string(path_).append(name)];
  if (bytes > 0) kept.assign(static_cast<const char*>(data), bytes);
}

const std::string* Archive::find(std::string_view name) const {
  const auto found = read_->find(std::string(path_).append(name));
  return found == read_->end() ? nullptr : &found->second;
}

}  // namespace cruor
