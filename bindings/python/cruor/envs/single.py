"""The environments, each with one world."""

from typing import Any, ClassVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from cruor.arrays import Floats
from cruor.envs.episodes import Arrays, Episodes, check_options
from cruor.envs.setup import Settings
from cruor.envs.tasks import HAEMOSTASIS, SUCTION, Task
from cruor.world import World

ONLY = np.zeros(1, np.intp)


class SurgeryEnv(gymnasium.Env[Arrays, Floats]):
    """The keyword arguments are those of `Settings`. `threads=0` means one for each core."""

    task: ClassVar[Task]
    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(self, *, threads: int = 1, **settings: Any) -> None:
        chosen = Settings(**settings)
        self._episodes = Episodes(self.task, chosen, 1, threads)
        self.render_mode = chosen.render_mode
        self.metadata = {**self.metadata, "render_fps": 1 / chosen.interval}
        self.action_space = self._episodes.setup.action_space
        self.observation_space = self._episodes.setup.observation_space  # type: ignore[assignment]

    @property
    def world(self) -> World:
        return self._episodes.worlds[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        """The one option is "overrides", for this episode."""
        overrides = check_options(options, "overrides").get("overrides")
        super().reset(seed=seed)
        self._episodes.reset(ONLY, [self.np_random], [overrides])
        return self._episodes.observation_of(0), self._episodes.info_of(0)

    def step(self, action: Floats) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        (reward,) = self._episodes.step(ONLY, self._episodes.checked(action))
        info = self._episodes.info_of(0)
        seen = self._episodes.observation_of(0)
        return seen, float(reward), info["is_success"], info["is_unstable"], info

    def render(self) -> NDArray[np.uint8] | None:
        return self._episodes.render()[0] if self.render_mode else None

    def close(self) -> None:
        self._episodes.close()


class SuctionEnv(SurgeryEnv):
    """Clear the field of blood."""

    task = SUCTION


class HaemostasisEnv(SurgeryEnv):
    """Stop the bleeding, and lift the instruments off."""

    task = HAEMOSTASIS
