"""The environments with many worlds, which one native call steps side by side."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from cruor._core import InputError
from cruor.arrays import Doubles, Floats
from cruor.envs.episodes import Arrays, Episodes, Rows, check_options
from cruor.envs.setup import Settings
from cruor.envs.tasks import HAEMOSTASIS, SUCTION, Task
from cruor.world import World

Flags = NDArray[np.bool_]


class SurgeryVectorEnv(VectorEnv[Arrays, Floats, NDArray[Any]]):
    """It gives just what a SyncVectorEnv of the single environments gives.

    The other keyword arguments are those of `Settings`. `threads=0` means one for each core.
    """

    task: ClassVar[Task]
    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 0,
        **settings: Any,
    ) -> None:
        for name, value in (("num_envs", num_envs), ("max_episode_steps", max_episode_steps)):
            if value is not None and value < 1:
                raise InputError(f"{name}: must be at least 1, not {value}")
        chosen, self.autoreset_mode = Settings(**settings), AutoresetMode(autoreset_mode)
        self._episodes = Episodes(self.task, chosen, num_envs, threads)
        self.num_envs, self.render_mode = num_envs, chosen.render_mode
        self.metadata = {
            **self.metadata,
            "render_fps": 1 / chosen.interval,
            "autoreset_mode": self.autoreset_mode,
        }
        self.single_action_space = self._episodes.setup.action_space
        self.single_observation_space = self._episodes.setup.observation_space
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._randoms = [seeding.np_random()[0] for _ in range(num_envs)]
        self._most_steps = max_episode_steps or np.inf
        self._steps = np.zeros(num_envs, int)
        self._has_ended = np.zeros(num_envs, bool)

    @property
    def worlds(self) -> list[World]:
        return list(self._episodes.worlds)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Arrays, dict[str, Any]]:
        """World k gets `seed` + k. Options are "reset_mask", and "overrides" for all or each."""
        options = check_options(options, "overrides", "reset_mask")
        count = self.num_envs
        mask = np.asarray(options.get("reset_mask", np.ones(count, bool)))
        if mask.shape != (count,) or mask.dtype != bool or not mask.any():
            raise InputError(f"reset_mask: must be {count} booleans, at least one of them true")
        overrides = options.get("overrides")
        if overrides is None or isinstance(overrides, Mapping):
            overrides = [overrides] * count
        seeds = [seed + k for k in range(count)] if isinstance(seed, int | np.integer) else seed
        seeds = [None] * count if seeds is None else seeds
        for name, given in (("seed", seeds), ("overrides", overrides)):
            if len(given) != count:
                raise InputError(f"{name}: needs one for each of {count} worlds, not {len(given)}")

        self._randoms = [
            seeding.np_random(int(own))[0] if is_chosen and own is not None else random
            for own, is_chosen, random in zip(seeds, mask, self._randoms, strict=True)
        ]
        if isinstance(seed, int):
            super().reset(seed=seed)
        rows = np.flatnonzero(mask)
        self._reset(rows, [overrides[row] for row in rows])
        return self._observations(), self._info(mask)

    def step(self, actions: Floats) -> tuple[Arrays, Doubles, Flags, Flags, dict[str, Any]]:
        checked = self._episodes.checked(actions, self.num_envs)
        due = self._has_ended.copy()
        if due.any() and self.autoreset_mode is AutoresetMode.DISABLED:
            raise ResetNeeded(f"worlds {np.flatnonzero(due).tolist()} need a reset, by reset_mask")
        rewards = np.zeros(self.num_envs)
        if (rows := np.flatnonzero(~due)).size:
            rewards[rows] = self._episodes.step(rows, checked[rows])
        self._steps[rows] += 1
        self._reset(np.flatnonzero(due))
        terminated = self._episodes.info["is_success"].copy()
        truncated = (self._steps >= self._most_steps) | self._episodes.info["is_unstable"]
        ended = terminated | truncated
        self._has_ended[:] = ended

        final: dict[str, Any] = {}
        if ended.any() and self.autoreset_mode is AutoresetMode.SAME_STEP:
            last = np.full(self.num_envs, None, object)
            for row in np.flatnonzero(ended):
                last[row] = self._episodes.observation_of(row)
            final = with_masks({"final_obs": last, "final_info": self._info(ended)}, ended)
            self._reset(np.flatnonzero(ended))
        info = self._info(np.ones(self.num_envs, bool)) | final
        return self._observations(), rewards, terminated, truncated, info

    def render(self) -> tuple[NDArray[np.uint8], ...] | None:
        return tuple(self._episodes.render()) if self.render_mode else None

    def close_extras(self, **_: Any) -> None:
        self._episodes.close()

    def _reset(self, rows: Rows, overrides: Sequence[Any] | None = None) -> None:
        if rows.size:
            randoms = [self._randoms[row] for row in rows]
            self._episodes.reset(rows, randoms, overrides or [None] * len(rows))
            self._steps[rows], self._has_ended[rows] = 0, False

    def _observations(self) -> Arrays:
        return {key: values.copy() for key, values in self._episodes.observations.items()}

    def _info(self, mask: Flags) -> dict[str, Any]:
        return with_masks({key: mask * values for key, values in self._episodes.info.items()}, mask)


def with_masks(info: dict[str, Any], mask: Flags) -> dict[str, Any]:
    """Gymnasium's way to say which worlds have each key."""
    return info | {f"_{key}": mask.copy() for key in info}


class SuctionVectorEnv(SurgeryVectorEnv):
    task = SUCTION


class HaemostasisVectorEnv(SurgeryVectorEnv):
    task = HAEMOSTASIS
