#pragma once

#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "shared_world.hpp"

// The parts of the module cruor._core. The package wraps them, and _core.pyi gives their types.
namespace cruor::python {

using Edits = std::vector<std::string>;

inline constexpr int max_threads = 1024;

/// Its colour, and its depth and mask or None.
nb::tuple arrays_of(Picture picture);

void bind_reads(nb::class_<SharedWorld>& world);
void bind_batch(nb::module_& module);

}  // namespace cruor::python
