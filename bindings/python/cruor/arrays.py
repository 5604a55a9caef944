"""Checks what a caller gives as an array, and brings it to the type that the engine takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cruor._core import InputError

Doubles = NDArray[np.float64]
Floats = NDArray[np.float32]
Indices = NDArray[np.uint32]


def numbers(name: str, given: ArrayLike, *shape: int | None) -> NDArray[Any]:
    """An array of real numbers with a shape, in which None is any length."""
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise InputError(f"{name}: is not an array: {error}") from None
    if array.dtype.kind not in "iuf":
        raise InputError(f"{name}: must hold real numbers, not {array.dtype}")
    if array.shape == (0,) and shape[0] is None:
        return array.reshape([length or 0 for length in shape])
    fits = (want in (None, have) for want, have in zip(shape, array.shape, strict=True))
    if array.ndim != len(shape) or not all(fits):
        wanted = str(shape).replace("None", "n")
        raise InputError(f"{name}: must have the shape {wanted}, not {array.shape}")
    return array


def vector(name: str, given: ArrayLike, length: int = 3) -> list[float]:
    return [float(part) for part in numbers(name, given, length).tolist()]


def points(name: str, given: ArrayLike | None) -> Doubles:
    rows = numbers(name, [] if given is None else given, None, 3)
    return np.ascontiguousarray(rows, np.float64)


def mesh(vertices: ArrayLike, triangles: ArrayLike) -> tuple[Doubles, Indices]:
    places, corners = points("vertices", vertices), numbers("triangles", triangles, None, 3)
    if corners.size and corners.dtype.kind == "f":
        raise InputError(f"triangles: must hold integers, not {corners.dtype}")
    if (strays := corners[(corners < 0) | (corners >= len(places))]).size:
        raise InputError(f"triangles: use vertex {strays[0]}, but there are {len(places)} vertices")
    return places, np.ascontiguousarray(corners, np.uint32)
