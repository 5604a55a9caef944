"""Sets a scripted policy beside a random one in each environment. It needs Gymnasium.

usage: python policies.py [EPISODES]
"""

import sys
from collections.abc import Callable, Mapping
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import cruor.envs  # noqa: F401

Array = NDArray[Any]
Observations = Mapping[str, Array]  # with a row for each world


def head_for(goal: Array, tip: Array, activation: Array | float) -> Array:
    """One tool's actions: three speeds and an activation."""
    speeds = np.clip(6 * (goal - tip), -1, 1)
    return np.column_stack([speeds, np.broadcast_to(activation, len(tip))]).astype(np.float32)


def suck(seen: Observations) -> Array:
    """Hover over the nearest blood: a mouth that lies on the floor draws little."""
    return head_for(seen["nearest"][:, 0] + np.array([0, 0.03, 0]), seen["tips"][:, 0], 1)


def cauterise(seen: Observations) -> Array:
    """Go to the wound while it bleeds, lift off while it does not, and burn when close."""
    tip, wound = seen["tips"][:, 0], seen["wounds"][:, 0]
    is_bleeding = seen["bleeding"][:, 0] > 0
    is_close = np.linalg.norm(wound - tip, axis=1) < 0.15
    goal = wound + np.outer(~is_bleeding, [0, 0.6, 0])
    idle = np.zeros((len(tip), 4), np.float32)
    return np.hstack([head_for(goal, tip, is_close), idle])


SCRIPTS: dict[str, Callable[[Observations], Array]] = {
    "cruor/Suction-v0": suck,
    "cruor/Haemostasis-v0": cauterise,
}


def play(name: str, is_scripted: bool, episodes: int, **settings: Any) -> tuple[Array, Array]:
    """The return of each episode, and whether it succeeded."""
    envs = gymnasium.make_vec(name, episodes, **settings)
    seen, _ = envs.reset(seed=0)
    envs.action_space.seed(0)
    returns = np.zeros(episodes)
    is_playing, has_succeeded = np.ones(episodes, bool), np.zeros(episodes, bool)
    while is_playing.any():
        actions = SCRIPTS[name](seen) if is_scripted else envs.action_space.sample()
        seen, rewards, terminated, truncated, _ = envs.step(actions)
        returns += is_playing * rewards
        has_succeeded |= is_playing & terminated
        is_playing &= ~(terminated | truncated)
    envs.close()
    return returns, has_succeeded


def main(episodes: int) -> None:
    for name in SCRIPTS:
        for policy in ("scripted", "random"):
            returns, has_succeeded = play(name, policy == "scripted", episodes)
            print(
                f"{name:21} {policy:9} return {returns.mean():5.2f} +- {returns.std():.2f},"
                f" {has_succeeded.sum()} of {episodes} succeeded"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 8)
