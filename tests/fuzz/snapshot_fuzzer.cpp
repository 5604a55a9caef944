#include <algorithm>
#include <cstring>
#include <limits>

#include <zlib.h>

#include "fuzz/fuzzing.hpp"
#include "fuzz/mutation.hpp"
#include "host/hosted_world.hpp"

namespace cruor {
namespace {

constexpr std::size_t checksum_at = 12, header_bytes = 24;

template <class Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

/// With the checksum and the length that its body needs, or no change would get past them.
std::string repaired(std::string bytes) {
  if (bytes.size() < header_bytes) return bytes;
  const std::uint64_t length = bytes.size() - header_bytes;
  const auto checksum = static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data() + header_bytes), length));
  return bytes.replace(checksum_at, header_bytes - checksum_at,
                       bytes_of(checksum) + bytes_of(length));
}

/// A valid scene may be as costly to build as it likes.
bool is_small(const WorldDefinition& world) {
  return world.spacing >= 0.5e-3 && std::ranges::all_of(world.tissues, [](const auto& tissue) {
           return largest(bounds_of(tissue.shape).size()) < 12 * tissue.element_size.value_or(0);
         });
}

/// A world that is accepted can be read, stepped and saved. Returns whether there was one.
bool check_snapshot(std::string_view input) {
  const auto snapshot =
      accepted([&] { return decode_snapshot(repaired(std::string(input)), "a"); });
  if (!snapshot || !is_small(snapshot->scene.world)) return false;
  auto hosted = accepted([&] {
    return HostedWorld(*snapshot, std::vector<std::string>(),
                       {.backend = BackendKind::plain, .threads = 1});
  });
  if (!hosted) return false;
  try {
    hosted->advance(1e-3, [steps = 0]() mutable { return ++steps < 2; });
  } catch (const std::runtime_error&) {
    // State that is sound in each part may still be unstable as a whole.
  }
  hosted->world().ledger();
  hosted->world().take_readings();
  encode_snapshot(hosted->snapshot());
  return true;
}

/// Paths and arrays by turns, as far as their lengths hold.
std::vector<std::string> fields_of(std::string_view body) {
  std::vector<std::string> fields;
  for (std::uint64_t size = 0; body.size() >= sizeof size; body.remove_prefix(sizeof size + size)) {
    std::memcpy(&size, body.data(), sizeof size);
    if (size > body.size() - sizeof size) break;
    fields.emplace_back(body.substr(sizeof size, size));
  }
  return fields;
}

template <class Number>
void change_number(std::string& array, Dice& dice) {
  if (array.size() < sizeof(Number)) return;
  const auto place = [&] { return sizeof(Number) * dice.below(array.size() / sizeof(Number)); };
  using Limits = std::numeric_limits<Number>;
  Number other{};
  std::memcpy(&other, &array[place()], sizeof other);
  const auto power = static_cast<Number>(1ULL << dice.below(8 * sizeof(Number) - 1));
  const Number number = dice.pick<Number>(
      {0, 1, static_cast<Number>(-1), other, power, static_cast<Number>(-power),
       static_cast<Number>(1 / power), Limits::min(), Limits::max(), Limits::lowest()});
  array.replace(place(), sizeof number, bytes_of(number));
}

void mutate(std::vector<std::string>& fields, Dice& dice) {
  const std::size_t path = 2 * dice.below(fields.size() / 2);
  std::string& array = fields[path + 1];
  switch (dice.below(10)) {
    case 0:
      fields.erase(fields.begin() + std::ptrdiff_t(path),
                   fields.begin() + std::ptrdiff_t(path) + 2);
      return;
    case 1:
      return array.resize(dice.pick<std::size_t>({0, array.size() / 2, 2 * array.size()}));
    case 2:
      array += '\0';
      return array.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(array.data()),
                                           array.size() - 1, array.size()));
    case 3:
      return change_number<std::int8_t>(array, dice);
    case 4:
    case 5:
      return change_number<std::int32_t>(array, dice);
    case 6:
    case 7:
      return change_number<float>(array, dice);
    default:
      return change_number<double>(array, dice);
  }
}

}  // namespace
}  // namespace cruor

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // What is refused is not kept, or the corpus would fill with inputs that fail at the first check.
  return cruor::check_snapshot(cruor::text_of(data, size)) ? 0 : -1;
}

/// Most changes are to one array, and keep the frame around it whole.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  using namespace cruor;
  Dice dice(seed);
  const std::string_view input = text_of(data, size);
  std::vector<std::string> fields = fields_of(input.substr(std::min(size, header_bytes)));
  if (fields.size() < 2 || dice.below(20) == 0) return LLVMFuzzerMutate(data, size, room);
  mutate(fields, dice);
  std::string bytes(input.substr(0, header_bytes));
  for (const std::string& field : fields) bytes += bytes_of<std::uint64_t>(field.size()) + field;
  return put_back(bytes, data, room);
}
