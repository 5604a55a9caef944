#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cruor {

enum class Encoding { text, little_endian, big_endian };

struct NumberType {
  enum class Kind { signed_integer, unsigned_integer, real };
  Kind kind = Kind::real;
  std::size_t bytes = 4;
};

/// The type that legacy VTK, XML VTK or PLY calls `name`.
NumberType number_type(std::string_view name);

/// A number from a file that must be a count or an offset.
std::size_t to_count(double number);

/// The number that is the whole of `word`.
std::optional<double> to_number(std::string_view word);

std::string lower_case(std::string_view text);

/// The start of some text from a file, quoted and safe to print.
std::string excerpt(std::string_view text);

/// Reads through a file that mixes words with arrays of numbers. It throws InputError rather than
/// pass the end, and allocates only for what the remaining bytes could hold.
class Cursor {
 public:
  explicit Cursor(std::string_view data, Encoding encoding = Encoding::text)
      : rest_(data), encoding_(encoding) {}

  /// Over a whole file, so that a word that is no number is refused with its line.
  static Cursor of_file(std::string_view data);

  std::size_t bytes_left() const { return rest_.size(); }
  Encoding encoding() const { return encoding_; }
  void set_encoding(Encoding encoding) { encoding_ = encoding; }

  std::string_view word();  ///< empty at the end
  std::string_view peek_word() const { return Cursor(*this).word(); }
  std::string_view line();  ///< the rest of this line
  std::size_t count();      ///< a word that is a whole number, whatever the encoding
  std::string_view bytes(std::size_t size);
  Cursor over(std::string_view part) const;  ///< a cursor on some text of the same file

  double number(NumberType type);
  std::vector<double> numbers(NumberType type, std::size_t size);
  void require_room(NumberType type, std::size_t size) const;  ///< for that many numbers

  /// Refuses a word of the file where a number should be.
  [[noreturn]] void reject_number(std::string_view word) const;

 private:
  double text_number();

  const char* file_start_ = nullptr;
  std::string_view rest_;
  Encoding encoding_;
};

}  // namespace cruor
