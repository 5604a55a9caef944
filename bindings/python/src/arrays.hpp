#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <array>
#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#include "math/vec3.hpp"

// NumPy arrays in and out. Those that go out own their memory, and those that come in are copied.
namespace cruor::python {

namespace nb = nanobind;

/// What an array of these items is made of.
template <class Item>
struct ScalarOf : std::type_identity<Item> {};
template <class Real>
struct ScalarOf<Vec3<Real>> : std::type_identity<Real> {};
template <class Index>
struct ScalarOf<std::array<Index, 3>> : std::type_identity<Index> {};

/// An object that keeps a value until the last array that looks into it is gone.
template <class Value>
nb::capsule owner_of(std::unique_ptr<Value> value) {
  nb::capsule owner(value.get(), [](void* held) noexcept { delete static_cast<Value*>(held); });
  static_cast<void>(value.release());  // NOLINT(bugprone-unused-return-value): the capsule has it
  return owner;
}

/// Items of three numbers add an axis to `shape`, which is by default their count.
template <class Item>
nb::object array_of(std::vector<Item> items, std::vector<std::size_t> shape = {}) {
  using Number = typename ScalarOf<Item>::type;
  if (shape.empty()) shape = {items.size()};
  if (!std::is_same_v<Item, Number>) shape.push_back(3);
  items.reserve(1);  // so that even an empty one has an address
  auto held = std::make_unique<std::vector<Item>>(std::move(items));
  void* const data = held->data();
  return nb::cast(
      nb::ndarray<nb::numpy, Number>(data, shape.size(), shape.data(), owner_of(std::move(held))));
}

/// An array of one member, or function, of each record.
template <class Records, class Member>
nb::object column_of(const Records& records, Member member) {
  std::vector<std::decay_t<std::invoke_result_t<Member, typename Records::const_reference>>> items;
  items.reserve(records.size());
  for (const auto& record : records) items.push_back(std::invoke(member, record));
  return array_of(std::move(items));
}

inline nb::object array_of(Vec3d vector) {
  return array_of(std::vector<double>{vector.x, vector.y, vector.z});
}

template <class Number>
using Rows = nb::ndarray<const Number, nb::shape<-1, 3>, nb::c_contig, nb::device::cpu>;

template <class Item>
std::vector<Item> items_of(const Rows<typename ScalarOf<Item>::type>& rows) {
  std::vector<Item> items(rows.shape(0));
  if (!items.empty()) std::memcpy(items.data(), rows.data(), rows.nbytes());
  return items;
}

using Triple = std::array<double, 3>;

inline Vec3d vector_of(const Triple& triple) { return {triple[0], triple[1], triple[2]}; }

}  // namespace cruor::python
