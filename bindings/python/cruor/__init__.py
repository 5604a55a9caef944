"""Cruor simulates the liquids of surgery. Units are SI, and the axes are right-handed with y up."""

from cruor._core import InputError, UnstableError
from cruor._core import version as __version__
from cruor.records import (
    BreakMargin,
    Burns,
    DeviceParticles,
    Eye,
    LedgerRow,
    Mesh,
    Operation,
    Particles,
    Picture,
    Pose,
    Readings,
    Stains,
    Statistics,
    Surface,
    Wrench,
)
from cruor.scenes import example
from cruor.snapshot import Snapshot
from cruor.sweeps import sweep
from cruor.table import Table
from cruor.world import Haptics, World, advance_all

__all__ = [
    "BreakMargin",
    "Burns",
    "DeviceParticles",
    "Eye",
    "Haptics",
    "InputError",
    "LedgerRow",
    "Mesh",
    "Operation",
    "Particles",
    "Picture",
    "Pose",
    "Readings",
    "Snapshot",
    "Stains",
    "Statistics",
    "Surface",
    "Table",
    "UnstableError",
    "World",
    "Wrench",
    "__version__",
    "advance_all",
    "example",
    "sweep",
]
