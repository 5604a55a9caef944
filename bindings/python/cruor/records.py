"""What is read from a world, in SI units. Every array is a copy, and the caller's to keep."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from cruor.arrays import Doubles, Floats, Indices


class Pose(NamedTuple):
    position: Doubles  # of the pivot, which on a tool is by default the tip
    rotation: Doubles  # a quaternion x, y, z, w: about the pivot, from how the solid was defined


class Wrench(NamedTuple):
    force: Doubles  # N
    torque: Doubles  # N m, about the pivot


class Picture(NamedTuple):
    """Rows run from the top. A camera gives depth and mask only if the scene asks it to."""

    rgb: NDArray[np.uint8]  # sRGB, (height, width, 3)
    depth: Floats | None  # m along the camera's axis; 0 where there is nothing
    mask: NDArray[np.uint16] | None  # an index into (None, *world.solids, *world.materials)


@dataclass(frozen=True, eq=False)
class Particles:
    """A row for each particle. Their order changes from step to step, and `id` does not."""

    position: Doubles
    velocity: Floats
    pressure: Floats  # above ambient
    viscosity: Floats  # as shear and dilution have left it
    concentration: Floats  # the share of its own material in the mixture around it
    clot: Floats  # 0 for fresh blood, and 1 for a clot
    temperature: Floats  # K
    id: Indices  # never reused
    material: NDArray[np.uint8]  # an index into `world.materials`

    def __len__(self) -> int:
        return len(self.id)


class DeviceArray(Protocol):
    """An array for the `from_dlpack` of NumPy, PyTorch, CuPy or the like."""

    def __dlpack__(self, /, **options: Any) -> Any: ...

    def __dlpack_device__(self) -> tuple[int, int]: ...


@dataclass(frozen=True, eq=False)
class DeviceParticles:
    """The particles where the back end has them, in the order of `Particles`."""

    origin: Doubles
    position: DeviceArray  # float32, from `origin`
    velocity: DeviceArray  # without the part of a jet's speed that is held in reserve
    pressure: DeviceArray
    id: DeviceArray
    material: DeviceArray


@dataclass(frozen=True, eq=False)
class Surface:
    """The closed surface of a liquid, or of several that mix. It winds anticlockwise."""

    materials: list[str]
    area: float  # of the wetted part too
    volume: float
    vertices: Doubles
    triangles: Indices
    normals: Floats
    velocity: Floats
    thickness: Floats  # of the liquid under each vertex, up to 8 spacings
    concentration: Floats  # the share of the first material
    clot: Floats


@dataclass(frozen=True, eq=False)
class Mesh:
    """A deformable solid or a soft tissue, as it is now."""

    version: int  # all but `vertices` and `forces` change only with this
    vertices: Doubles
    triangles: Indices
    rest: Doubles  # where each vertex was in the solid as it was defined
    forces: Doubles  # from the liquid: the mean since the mesh was last deformed or replaced
    region: NDArray[np.uint8]  # of a tissue's vertex: 0 for its own, and k + 1 for `regions[k]`
    cut: NDArray[np.bool_]  # whether an instrument has exposed a tissue's vertex


@dataclass(frozen=True, eq=False)
class Stains:
    """Soft dabs on a solid at its starting pose."""

    position: Doubles
    normal: Floats
    radius: Floats
    weight: Floats  # in a film, its wetness
    optical_depth: Floats  # for red, green and blue


@dataclass(frozen=True, eq=False)
class Burns:
    """The spots that cautery has left on a solid as it was defined."""

    position: Doubles
    radius: Doubles
    degree: Floats  # up to 0.5 it blanches, and from there to 1 it chars


@dataclass(frozen=True)
class LedgerRow:
    """Particles of `spacing`^3 each. The first two always add up to the other four."""

    initial: int
    emitted: int
    present: int
    suctioned: int
    drained: int
    escaped: int


@dataclass(frozen=True)
class Statistics:
    steps: int
    particle_steps: int
    particles: int
    memory: int  # bytes set aside in the back end
    mean_pressure_iterations: float
    mean_compression: float


@dataclass(frozen=True)
class Operation:
    """How an operation on soft tissue stands."""

    blood_lost: float
    bleeding: float  # m3/s
    time_to_haemostasis: float | None  # None while it bleeds
    tumour_initial: float
    tumour_left: float
    healthy_removed: float
    tissue_left: dict[str, dict[str, float]]  # m3 at rest, by tissue and region


class BreakMargin(NamedTuple):
    margin: float  # positive if the agent covers the break; infinite with no contact line
    uncertainty: float
    verdict: Literal["covered", "uncertain", "exposed"]


@dataclass(frozen=True)
class Eye:
    """The measures of tamponade."""

    pressure: float
    fill: float
    retina_share: float
    wall_share: float
    arc: float  # rad
    pocket_volume: float
    pocket_depth: float
    mean_shear: float
    peak_shear: float
    bubbles: int
    is_resolved: bool  # whether the bubble and the pocket are both two spacings thick
    vents: dict[str, float]  # m3 let out so far
    breaks: dict[str, BreakMargin]


@dataclass(frozen=True, eq=False)
class Readings:
    """By name. Pressures, `from_liquid` and shear are means since the readings before."""

    sources: dict[str, float]  # m3 emitted so far, by irrigation too
    drains: dict[str, float]  # m3 taken so far
    tools: dict[str, float]  # m3 sucked up or aspirated so far
    probes: dict[str, float]  # Pa, m or m3; a level is NaN where there is no liquid
    from_liquid: dict[str, Wrench]  # on each solid and tool
    from_tissue: dict[str, Wrench]
    operation: Operation | None  # if there is soft tissue
    eye: Eye | None


def readings_of(fields: dict[str, Any]) -> Readings:
    for key in ("from_liquid", "from_tissue"):
        fields[key] = {name: Wrench(*pair) for name, pair in fields[key].items()}
    if operation := fields["operation"]:
        fields["operation"] = Operation(**operation)
    if eye := fields["eye"]:
        eye["breaks"] = {name: BreakMargin(*values) for name, values in eye["breaks"].items()}
        fields["eye"] = Eye(**eye)
    return Readings(**fields)
