#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/scene/json.hpp"
#include "io/scene/mesh_library.hpp"
#include "io/scene/quantity.hpp"

// A codec reads, writes and describes one type of value, so those three cannot drift apart.
namespace cruor::codec {

/// A value being read.
struct Input {
  const Json& json;
  std::string path;
  MeshLibrary& meshes;

  Input member(const Json& child) const;
  Input item(std::size_t index) const;

  /// These throw InputError at `path`.
  [[noreturn]] void refuse(const std::string& cause) const;
  [[noreturn]] void refuse_type(const std::string& expected) const;
  void expect(Json::Type type, const std::string& expected) const;
};

/// What writing a value may depend on.
struct Output {
  const MeshLibrary* meshes = nullptr;
  std::filesystem::path directory;
};

template <class T>
struct Codec {
  std::function<T(const Input&)> read;
  std::function<Json(const T&, const Output&)> write;  ///< null leaves the key out
  Json schema;
};

Codec<bool> flag();
Codec<std::string> text();
Codec<std::uint64_t> whole_number();
Codec<double> quantity(const Kind& kind);
Codec<Vec3d> vector(const Kind& kind);

/// The index of one of `words`, in any letter case.
Codec<std::size_t> word_index(const std::vector<std::string>& words);

/// Whether a quantity carries a unit of this kind.
bool has_unit_of(const Input& input, const Kind& kind);

Json schema_of_type(const char* type);
Json either_schema(Json a, Json b);

/// A T that is stored as another type.
template <class T, class Stored, class Decode, class Encode>
Codec<T> stored_as(const Codec<Stored>& stored, Decode decode, Encode encode) {
  return {[=](const Input& input) -> T { return decode(stored.read(input), input); },
          [=](const T& value, const Output& output) {
            return stored.write(encode(value, output), output);
          },
          stored.schema};
}

/// `words` name the enumerators in their order.
template <class Enum>
Codec<Enum> choice(const std::vector<std::string>& words) {
  return stored_as<Enum>(
      word_index(words), [](std::size_t index, const Input&) { return static_cast<Enum>(index); },
      [](Enum value, const Output&) { return static_cast<std::size_t>(value); });
}

Json list_schema(const Json& item, std::optional<std::size_t> limit);
void expect_list(const Input& input, std::optional<std::size_t> limit);

template <class T>
Codec<std::vector<T>> list(const Codec<T>& item, std::optional<std::size_t> limit = {}) {
  return {[read = item.read, limit](const Input& input) {
            expect_list(input, limit);
            std::vector<T> values;
            values.reserve(input.json.children.size());
            for (std::size_t k = 0; k < input.json.children.size(); ++k) {
              values.push_back(read(input.item(k)));
            }
            return values;
          },
          [write = item.write](const std::vector<T>& values, const Output& output) {
            Json items = Json::list();
            for (const T& value : values) items.children.push_back(write(value, output));
            return items;
          },
          list_schema(item.schema, limit)};
}

/// One key of an object.
struct Key {
  std::string name;
  Json schema;
  bool is_required = false;
};

template <class Owner>
struct Field {
  Key key;
  std::function<void(const Input&, Owner&)> read;
  std::function<Json(const Owner&, const Output&)> write;

  template <std::derived_from<Owner> Derived>
  operator Field<Derived>() const {
    return {key, read, write};
  }
};

Key describe(const char* name, Json schema, const char* description, Json default_value = {});

/// A key that may be left out. Its default is the member's; that of a std::optional is worked out
/// later, and so is stated in the description.
template <class Owner, class Member, class T>
Field<Owner> field(const char* name, Member Owner::*member, const Codec<T>& codec,
                   const char* description) {
  const auto write = [member, write_value = codec.write](const Owner& owner, const Output& output) {
    if constexpr (std::is_same_v<Member, T>) {
      return write_value(owner.*member, output);
    } else {
      const std::optional<T>& value = owner.*member;
      return value ? write_value(*value, output) : Json{};
    }
  };
  return {describe(name, codec.schema, description, write(Owner{}, {})),
          [member, read = codec.read](const Input& input, Owner& owner) {
            owner.*member = read(input);
          },
          write};
}

template <class Owner, class T>
Field<Owner> required(const char* name, T Owner::*member, const Codec<T>& codec,
                      const char* description) {
  Field<Owner> result = field(name, member, codec, description);
  result.key = describe(name, codec.schema, description);
  result.key.is_required = true;
  return result;
}

/// For each member of an object, the index of its key. Refuses unknown and missing keys.
std::vector<std::size_t> match_keys(const Input& input, const std::vector<Key>& keys);
Json object_schema(const std::vector<Key>& keys);

template <class T>
Codec<T> object(const std::vector<Field<T>>& fields) {
  std::vector<Key> keys;
  keys.reserve(fields.size());
  for (const Field<T>& each : fields) keys.push_back(each.key);
  // Codecs are copied into those that contain them, so the table is shared.
  const auto table =
      std::make_shared<const std::pair<std::vector<Field<T>>, std::vector<Key>>>(fields, keys);
  return {[table](const Input& input) {
            T value{};
            const std::vector<std::size_t> matches = match_keys(input, table->second);
            for (std::size_t k = 0; k < matches.size(); ++k) {
              table->first[matches[k]].read(input.member(input.json.children[k]), value);
            }
            return value;
          },
          [table](const T& value, const Output& output) {
            Json members = Json::object();
            for (const Field<T>& each : table->first) {
              members.add(each.key.name, each.write(value, output));
            }
            return members;
          },
          object_schema(keys)};
}

}  // namespace cruor::codec
