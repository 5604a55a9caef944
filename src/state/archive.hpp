#pragma once

#include <array>
#include <cstring>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "math/pose.hpp"

namespace cruor {

/// Arrays of numbers by their paths, whose steps are parted by tabs. No name holds a tab.
using StateArrays = std::map<std::string, std::string, std::less<>>;

/// The one kind of number that a value is made of.
template <class T>
struct NumberOf : std::type_identity<T> {
  static constexpr double largest = std::numeric_limits<double>::max();
};
template <class T>
struct NumberOf<Vec3<T>> : NumberOf<T> {
  /// No place, speed or force in a world comes near this, and its fourth power is still a float.
  static constexpr double largest = 1e8;
};
template <class T>
struct NumberOf<Rotation<T>> : NumberOf<Vec3<T>> {};
template <class T>
struct NumberOf<Pose<T>> : NumberOf<Vec3<T>> {};
template <class T, std::size_t count>
struct NumberOf<std::array<T, count>> : NumberOf<T> {};
template <class T, std::size_t count>
struct NumberOf<T[count]> : NumberOf<T> {};

/// A place in saved state that is being written or read. A class lists what lasts in it once, in an
/// `exchange` that does both. Each member goes by its name, so the layout of a struct is no part of
/// the format. Reading leaves alone whatever was not saved, and throws InputError at what is
/// unsound.
class Archive {
 public:
  static Archive writing(StateArrays& arrays) { return {&arrays, &arrays, ""}; }
  static Archive reading(const StateArrays& arrays) { return {&arrays, nullptr, ""}; }

  bool is_reading() const { return written_ == nullptr; }
  bool is_missing() const;  ///< whether it is being read, and nothing was saved here
  Archive operator[](std::string_view name) const;

  void require(bool is_sound, std::string_view what) const;
  void forget() const;  ///< all that has been written here

  /// `Number` is needed for a struct of the caller's own: a number, or a vector if it is all those.
  template <class Number = void, class T>
  const Archive& value(std::string_view name, T& own) const {
    if (!is_reading()) {
      put(name, &own, sizeof own);
    } else if (const std::string* bytes = checked<Number, T>(name)) {
      require(bytes->size() == sizeof own, name);
      std::memcpy(static_cast<void*>(&own), bytes->data(), sizeof own);
    }
    return *this;
  }

  const Archive& value(std::string_view name, std::string& text) const;
  const Archive& value(std::string_view name, std::optional<double>& own) const;

  template <class Number = void, class T>
  const Archive& values(std::string_view name, std::vector<T>& own) const {
    if (!is_reading()) {
      put(name, own.data(), own.size() * sizeof(T));
    } else if (const std::string* bytes = checked<Number, T>(name)) {
      own.resize(bytes->size() / sizeof(T));
      if (!own.empty()) std::memcpy(static_cast<void*>(own.data()), bytes->data(), bytes->size());
    }
    return *this;
  }

  /// The same for a list whose length is known.
  template <class Number = void, class T>
  const Archive& same_values(std::string_view name, std::vector<T>& own) const {
    const std::size_t count = own.size();
    values<Number>(name, own).require(own.size() == count, name);
    return *this;
  }

  template <class Row>
  class Table;

  /// Structs go as an array for each member.
  template <class Row>
  Table<Row> table(std::string_view name, std::vector<Row>& rows) const {
    return {(*this)[name], rows};
  }

 private:
  Archive(const StateArrays* read, StateArrays* written, std::string path)
      : read_(read), written_(written), path_(std::move(path)) {}

  void put(std::string_view name, const void* data, std::size_t bytes) const;
  const std::string* find(std::string_view name) const;

  static bool is_sound(std::string_view bytes, float, double largest);
  static bool is_sound(std::string_view bytes, double, double largest);
  static bool is_sound(std::string_view bytes, bool, double);
  static bool is_sound(std::string_view /*bytes*/, std::integral auto /*any*/, double) {
    return true;
  }

  template <class Given, class T>
  const std::string* checked(std::string_view name) const {
    using Parts = NumberOf<std::conditional_t<std::is_void_v<Given>, T, Given>>;
    using Number = typename Parts::type;
    static_assert(std::is_arithmetic_v<Number> && std::is_trivially_copyable_v<T>);
    const std::string* bytes = find(name);
    if (bytes != nullptr)
      require(bytes->size() % sizeof(T) == 0 && is_sound(*bytes, Number{}, Parts::largest), name);
    return bytes;
  }

  const StateArrays* read_;
  StateArrays* written_;
  std::string path_;  ///< ends in a tab, unless it is empty
};

template <class Row>
class Archive::Table {
 public:
  Table(Archive archive, std::vector<Row>& rows) : archive_(std::move(archive)), rows_(rows) {}

  /// `members` lead from a row to the column. The first column that is read sets the rows' number.
  template <class... Members>
  Table& operator()(std::string_view name, Members... members) {
    const auto cell = [&](Row & row) -> auto& { return (row.*....*members); };
    using Cell = std::remove_reference_t<decltype(cell(rows_[0]))>;
    if (!archive_.is_reading()) {
      std::string bytes(rows_.size() * sizeof(Cell), '\0');
      for (std::size_t k = 0; k < rows_.size(); ++k)
        std::memcpy(&bytes[k * sizeof(Cell)], &cell(rows_[k]), sizeof(Cell));
      archive_.value(name, bytes);
    } else if (const std::string* bytes = archive_.template checked<void, Cell>(name)) {
      if (!is_sized_) rows_.assign(bytes->size() / sizeof(Cell), Row{});
      is_sized_ = true;
      archive_.require(bytes->size() == rows_.size() * sizeof(Cell), name);
      for (std::size_t k = 0; k < rows_.size(); ++k)
        std::memcpy(static_cast<void*>(&cell(rows_[k])), &(*bytes)[k * sizeof(Cell)], sizeof(Cell));
    }
    return *this;
  }

 private:
  Archive archive_;
  std::vector<Row>& rows_;
  bool is_sized_ = false;
};

}  // namespace cruor
