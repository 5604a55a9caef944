"""Episodes in a batch of worlds: all that one environment and a vector of them have in common."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from numpy.typing import ArrayLike, NDArray

from cruor import _core
from cruor._core import InputError
from cruor.arrays import Doubles, numbers
from cruor.envs.setup import Settings, Setup
from cruor.envs.tasks import Task
from cruor.records import Picture
from cruor.scenes import Overrides, edits_of
from cruor.world import World

Arrays = dict[str, NDArray[Any]]
Rows = NDArray[np.intp]

ML_PER_M3 = 1e6
BRISK_BLEEDING = 10 / 60  # mL/s, which is observed as 0.5
MEASURES = ("time_s", "present_ml", "suctioned_ml", "bled_ml", "cautery_s", "cleared", "dry_s")


class Episodes:
    """`observations` and `info` have a row for each world, as its last step or reset left it."""

    def __init__(self, task: Task, settings: Settings, count: int, threads: int) -> None:
        self.task, self.settings = task, settings
        # One world takes all the threads. Many take one each.
        self.crew = _core.Crew(threads if count > 1 else 1)
        self.setup = Setup(task, settings, threads)
        own_threads = 1 if count > 1 else threads
        self.worlds = [World(self.setup.snapshot, threads=own_threads) for _ in range(count)]
        self.observations: Arrays = {
            key: np.zeros((count, *(space.shape or ())), space.dtype)
            for key, space in self.setup.observation_space.items()
        }
        self.info: Arrays = {key: np.zeros(count) for key in MEASURES}
        self.info |= {key: np.zeros(count, bool) for key in ("is_success", "is_unstable")}
        self.is_ready = np.zeros(count, bool)
        self.first_ledger, self.ledger = np.zeros((count, 3)), np.zeros((count, 3))
        self.lost = np.zeros((count, self.setup.wounds))

    def reset(
        self,
        rows: Rows,
        randoms: Sequence[np.random.Generator],
        overrides: Sequence[Overrides | None],
    ) -> None:
        """The other two have an entry for each of `rows`. `overrides` follow the settings' own."""
        worlds = self.natives(rows)
        vary = self.settings.overrides
        own = self.task.vary if self.settings.scene is None else None
        size = self.settings.scatter * np.ptp(self.setup.box, axis=0)
        orders, edits = self.orders(len(rows)), []
        for order, random, given in zip(orders, randoms, overrides, strict=True):
            order[:, :3] = random.uniform(-size, size, (len(order), 3))
            layers = (each(random) if callable(each) else each for each in (own, vary, given))
            edits.append([edit for layer in layers for edit in edits_of(layer)])

        self.is_ready[rows] = False
        start = self.setup.snapshot._native
        survey = self.crew.reset(worlds, self.setup.workspace, orders, start, edits)
        self.first_ledger[rows] = self.ledger[rows] = ML_PER_M3 * survey["ledger"]
        for values in self.info.values():
            values[rows] = 0
        self.info["time_s"][rows] = survey["time"]
        self.info["present_ml"][rows] = self.ledger[rows, 0]
        self.observe(rows, survey, survey["lost"])
        self.is_ready[rows] = True

    def checked(self, actions: ArrayLike, *batch: int) -> Doubles:
        """The actions within their bounds, as a row for each world."""
        given = numbers("action", actions, *batch, *self.setup.action_space.shape)
        if not np.isfinite(given).all():
            raise InputError("action: must be finite")
        rows: Doubles = np.clip(given.astype(float), -1, 1).reshape(-1, given.shape[-1])
        return rows

    def step(self, rows: Rows, actions: Doubles) -> Doubles:
        """Return the rewards. A step that raises leaves its worlds in need of a reset."""
        worlds, seconds = self.natives(rows), self.settings.interval
        if not self.is_ready[rows].all():
            raise ResetNeeded("reset comes before the first step, and after one that failed")
        orders = self.orders(len(rows))
        orders[:, self.setup.controls] = actions
        orders[..., :3] *= self.settings.speed * seconds
        orders[..., 3] = np.maximum(orders[..., 3], 0)

        self.is_ready[rows] = False
        survey = self.crew.step(worlds, self.setup.workspace, orders, seconds)
        self.observe(rows, survey, self.lost[rows])
        info = self.measure(rows, survey, orders)
        for key, values in info.items():
            self.info[key][rows] = values
        self.info["is_success"][rows] = info["is_success"] = self.task.has_succeeded(info)
        if success := self.settings.success:
            verdicts = [bool(success(self.worlds[row], self.info_of(row))) for row in rows]
            self.info["is_success"][rows] = info["is_success"] = np.array(verdicts)
        rewards = self.task.reward(info)
        if reward := self.settings.reward:
            for k, (row, action) in enumerate(zip(rows, actions.astype(np.float32), strict=True)):
                rewards[k] = float(reward(self.worlds[row], action, self.info_of(row)))
        self.is_ready[rows] = True
        return rewards

    def measure(self, rows: Rows, survey: Arrays, orders: Doubles) -> Arrays:
        seconds = self.settings.interval
        ledger = ML_PER_M3 * survey["ledger"]
        _, suctioned, bled = (ledger - self.ledger[rows]).T
        _, all_suctioned, all_bled = (ledger - self.first_ledger[rows]).T
        self.ledger[rows] = ledger
        all_blood = self.first_ledger[rows, 0] + all_bled
        # A wound that is only held shut would bleed again, and one that never bled was not stopped.
        is_dry = (bled == 0) & (survey["pressed"] == 0) & (all_bled > 0)
        is_cautery = np.array(self.setup.kinds) == "cautery"
        return {
            "time_s": survey["time"],
            "present_ml": ledger[:, 0],
            "suctioned_ml": suctioned,
            "bled_ml": bled,
            "cautery_s": seconds * orders[:, is_cautery, 3].sum(axis=1),
            "cleared": all_suctioned / np.where(all_blood > 0, all_blood, 1),
            "dry_s": np.where(is_dry, self.info["dry_s"][rows] + seconds, 0),
            "is_unstable": survey["is_unstable"] > 0,
        }

    def observe(self, rows: Rows, survey: Arrays, lost_before: Doubles) -> None:
        flow = ML_PER_M3 * (survey["lost"] - lost_before) / self.settings.interval
        self.lost[rows] = survey["lost"]
        state = {
            "tips": self.setup.placed(survey["tips"]),
            "nearest": self.setup.placed(survey["tips"] + survey["nearest"]),
            "blood": np.minimum(survey["blood"], 1),
            "wounds": self.setup.placed(survey["wounds"]),
            "bleeding": flow / (flow + BRISK_BLEEDING),
        }
        for key in state.keys() & self.observations.keys():
            self.observations[key][rows] = state[key]
        if not self.settings.layers:
            return
        for row, picture in zip(rows, self.pictures(rows), strict=True):
            for key in self.settings.layers:
                layer = getattr(picture, key)
                if layer is None or layer.shape != self.observations[key].shape[1:]:
                    raise InputError("overrides: may not change a camera's resolution or layers")
                self.observations[key][row] = layer

    def render(self) -> list[NDArray[np.uint8]]:
        if not self.is_ready.all():
            raise ResetNeeded("reset comes before the first picture")
        if "rgb" in self.observations:
            return list(self.observations["rgb"].copy())
        return [picture.rgb for picture in self.pictures(np.arange(len(self.is_ready)))]

    def pictures(self, rows: Rows) -> list[Picture]:
        return [Picture(*layers) for layers in self.crew.render(self.natives(rows))]

    def observation_of(self, row: int | np.intp) -> Arrays:
        return {key: values[row].copy() for key, values in self.observations.items()}

    def info_of(self, row: int | np.intp) -> dict[str, Any]:
        return {key: values[row].item() for key, values in self.info.items()}

    def orders(self, count: int) -> Doubles:
        """For tools that are still and off. A probe has no activation, which NaN stands for."""
        return np.tile(np.where(self.setup.controls, 0, np.nan), (count, 1, 1))

    def natives(self, rows: Rows) -> list[_core.World]:
        if not self.worlds:
            raise ClosedEnvironmentError("the environment has been closed")
        return [self.worlds[row]._native for row in rows]

    def close(self) -> None:
        self.worlds = []


def check_options(options: dict[str, Any] | None, *known: str) -> dict[str, Any]:
    if unknown := (options or {}).keys() - set(known):
        raise InputError(f"options: {unknown.pop()!r} is not one of {list(known)}")
    return options or {}
