"""What the tests measure of a triangle mesh."""

import numpy as np


def triangles_of(mesh):
    return mesh.cells_dict["triangle"].astype(np.int64)


def is_closed(mesh):
    """Whether each edge is used once in each direction."""
    corners = triangles_of(mesh)
    start, end = corners.ravel(), np.roll(corners, -1, axis=1).ravel()
    forward, backward = np.sort(start << 32 | end), np.sort(end << 32 | start)
    return np.array_equal(forward, backward) and np.all(np.diff(forward) > 0)


def volume_of(mesh):
    points = mesh.points.astype(float)
    return np.linalg.det((points - points.mean(axis=0))[triangles_of(mesh)]).sum() / 6


def area_of(mesh):
    a, b, c = mesh.points.astype(float)[triangles_of(mesh).T]
    return np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2
