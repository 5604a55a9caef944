"""What each environment asks of an agent: its own scene, its reward, and when it has succeeded."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cruor.arrays import Doubles
from cruor.scenes import Overrides

# A value for each world, by the keys of `info`.
Measures = Mapping[str, NDArray[Any]]

CLEARED_SHARE = 0.9
DRY_SECONDS = 0.5
ML_PER_CAUTERY_SECOND = 0.1


@dataclass(frozen=True)
class Task:
    name: str
    needs: str
    suits: Callable[[dict[str, Any], list[str], list[str]], bool]  # a scene, tool kinds and wounds
    reward: Callable[[Measures], Doubles]
    has_succeeded: Callable[[Measures], NDArray[np.bool_]]
    vary: Callable[[np.random.Generator], Overrides] | None = None  # for its own scene

    @property
    def scene(self) -> Path:
        return Path(__file__).with_name(f"{self.name}.json")


def place_vein(random: np.random.Generator) -> Overrides:
    """Somewhere on the side of the bowl, so that its blood runs off it."""
    bearing, slope = random.uniform(0, 2 * np.pi), np.radians(random.uniform(20, 30))
    x, z = np.sin(slope) * np.cos(bearing), np.sin(slope) * np.sin(bearing)
    return {"sources.vein.position": 0.02 * np.array([x, 1 - np.cos(slope), z])}


SUCTION = Task(
    name="suction",
    needs="a suction tool",
    suits=lambda scene, kinds, wounds: "suction" in kinds,
    reward=lambda info: info["suctioned_ml"] - info["bled_ml"] + info["is_success"],
    has_succeeded=lambda info: info["cleared"] >= CLEARED_SHARE,
)

HAEMOSTASIS = Task(
    name="haemostasis",
    needs="a source of blood or a tissue",
    suits=lambda scene, kinds, wounds: bool(wounds or scene.get("tissues")),
    reward=lambda info: (
        info["is_success"] - info["bled_ml"] - ML_PER_CAUTERY_SECOND * info["cautery_s"]
    ),
    has_succeeded=lambda info: info["dry_s"] > DRY_SECONDS - 1e-9,
    vary=place_vein,
)
