// An input is a scene, and then its edits, each after a zero byte.

#include <algorithm>
#include <fstream>
#include <sstream>

#include "fuzz/fuzzing.hpp"
#include "fuzz/mutation.hpp"
#include "io/scene/json.hpp"
#include "io/scene/scene.hpp"

namespace cruor {
namespace {

constexpr const char* folder = CRUOR_SOURCE_DIR "/tests/scene";

void check_scene(std::string_view input) {
  std::istringstream pieces{std::string(input)};
  SceneText text{.directory = folder};
  std::getline(pieces, text.json, '\0');
  std::vector<std::string> edits;
  for (std::string edit; std::getline(pieces, edit, '\0');) edits.push_back(edit);
  const auto scene = accepted([&] { return parse_scene(text, edits); });
  if (!scene) return;
  text.json = write_scene(*scene, folder);
  require(write_scene(parse_scene(text), folder) == text.json, "a written scene reads back");
}

/// A value, and the key of the object or list that holds it.
struct Place {
  Json* parent;
  std::size_t index;
  std::string context;

  Json& value() const { return parent->children[index]; }
};

void list_places(Json& parent, const std::string& context, std::vector<Place>& places) {
  for (std::size_t k = 0; k < parent.children.size(); ++k) {
    places.push_back({&parent, k, context});
    Json& child = parent.children[k];
    list_places(child, child.key.empty() ? context + "[]" : child.key, places);
  }
}

/// Every key of the format, each with a sensible value.
const std::vector<Place>& donors() {
  static Json scenes[2];
  static const std::vector<Place> all = [] {
    std::vector<Place> places;
    for (int k = 0; const char* name : {"/every_key.json", "/every_eye_key.json"}) {
      std::ostringstream text;
      text << std::ifstream(std::string(folder) + name).rdbuf();
      list_places(scenes[k++] = parse_json(text.str()), "", places);
    }
    return places;
  }();
  return all;
}

/// Puts an extreme number in place of one in a scalar, and keeps any unit.
void change_number(Json& value, Dice& dice) {
  static const std::vector<std::string> numbers = {
      "0",     "-0",   "-1",   "1",     "2",     "0.5",    "1e-3",   "1e-7",      "1e-12",
      "1e-30", "1000", "1e6",  "-1e6",  "1e7",   "1e30",   "1e308",  "-1e308",    "5e-324",
      "12",    "180",  "0.01", "65536", "1e150", "1e-160", "0.9999", "4294967296"};
  std::string& text = value.text;
  const std::size_t start = text.rfind(' ', dice.below(text.size() + 1)) + 1;
  const std::size_t end = std::min(text.find_first_not_of("0123456789+-.e", start), text.size());
  text.replace(start, end - start, dice.pick(numbers));
}

void graft(const Place& place, Dice& dice) {
  std::vector<Place> fitting;
  for (const Place& donor : donors()) {
    if (donor.context == place.context) fitting.push_back(donor);
  }
  const Json& value = dice.pick(fitting.empty() ? donors() : fitting).value();
  std::vector<Json>& members = place.parent->children;
  // A shape has one key, so a new one takes the place of the old.
  std::erase_if(members, [&](const Json& old) {
    return !old.key.empty() && (old.key == value.key || members.size() == 1);
  });
  members.push_back(value);
}

void mutate(Json& root, Dice& dice) {
  std::vector<Place> places;
  list_places(root, "", places);
  if (places.empty()) return;
  const Place place = dice.pick(places);
  const std::size_t choice = dice.below(8);
  if (choice == 0) {
    place.parent->children.erase(place.parent->children.begin() + std::ptrdiff_t(place.index));
  } else if (choice == 1) {
    Json other = dice.pick(places).value();
    other.key = place.value().key;
    place.value() = other;
  } else if (choice < 4 || place.value().text.empty()) {
    graft(place, dice);
  } else {
    change_number(place.value(), dice);
  }
}

}  // namespace
}  // namespace cruor

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cruor::check_scene(cruor::text_of(data, size));
  return 0;
}

/// Changes to bytes seldom get past the syntax, so most changes are to values.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  using namespace cruor;
  Dice dice(seed);
  const std::string_view input = text_of(data, size), json = input.substr(0, input.find('\0'));
  try {
    if (dice.below(4) > 0) {
      Json root = parse_json(std::string(json));
      mutate(root, dice);
      return put_back(print_json_line(root).append(input.substr(json.size())), data, room);
    }
  } catch (const JsonError&) {
    // Only its bytes can be changed.
  }
  return LLVMFuzzerMutate(data, size, room);
}
