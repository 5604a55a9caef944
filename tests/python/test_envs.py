import runpy
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import cruor.envs
from cruor.scenes import EXAMPLES

SUCTION, HAEMOSTASIS = "cruor/Suction-v0", "cruor/Haemostasis-v0"
PICTURES = {"observations": ["state", "rgb", "depth", "mask"], "resolution": (32, 24)}


@pytest.mark.parametrize(("name", "settings"), [(SUCTION, {}), (HAEMOSTASIS, PICTURES)])
def test_gymnasium_finds_nothing_to_warn_of(name, settings):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(name, **settings).unwrapped)


@pytest.mark.parametrize("name", [SUCTION, HAEMOSTASIS])
def test_a_script_beats_chance(name):
    play = runpy.run_path(EXAMPLES / "embed/python/policies.py")["play"]
    scripted, succeeded = play(name, True, 2)
    random, lucky = play(name, False, 2, max_episode_steps=40)
    assert succeeded.all()
    assert not lucky.any()
    assert scripted.min() > random.max() + 0.5


def thicken(random):
    return {"materials.blood.viscosity_scale": random.uniform(1, 3)}


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_native_vector_gives_what_gymnasiums_own_gives(dish, mode):
    settings = {
        "scene": dish,
        "interval": 0.01,
        "max_episode_steps": 4,
        "overrides": thicken,
        "success": lambda world, info: world.pose("sucker").position[0] > 0.006,
    }
    native = gymnasium.make_vec(SUCTION, 3, autoreset_mode=mode, **settings)
    plain = gymnasium.make_vec(SUCTION, 3, "sync", {"autoreset_mode": mode}, **settings)
    assert isinstance(native, cruor.envs.SuctionVectorEnv)
    assert data_equivalence(native.reset(seed=5), plain.reset(seed=5), exact=True)
    native.action_space.seed(0)
    endings = np.zeros(2, int)
    for _ in range(10):
        actions = native.action_space.sample()
        result = native.step(actions)
        assert data_equivalence(result, plain.step(actions), exact=True)
        assert result[0] in native.observation_space
        endings += result[2].sum(), result[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := result[2] | result[3]).any():
            with pytest.raises(ResetNeeded):
                native.step(actions)
            both = [envs.reset(options={"reset_mask": ended}) for envs in (native, plain)]
            assert data_equivalence(*both, exact=True)
    assert endings.all()


def test_each_world_takes_its_own_physics_and_appearance(dish):
    envs = gymnasium.make_vec(SUCTION, 2, scene=dish, warm_up=0.02, scatter=0, **PICTURES)
    other = {"materials.blood.appearance": {"color": "#20c020"}, "sources.wound.flow_rate": 0}
    envs.reset(options={"overrides": [None, other]})
    seen, _, _, _, info = envs.step(np.zeros((2, 8)))
    assert info["bled_ml"][0] == pytest.approx(0.01, abs=0.0015)  # in whole particles
    assert info["bled_ml"][1] == 0
    blood = seen["mask"] == 1 + len(envs.worlds[0].solids)
    assert [seen["rgb"][k][blood[k]].mean(axis=0).argmax() for k in (0, 1)] == [0, 1]
    seen, info = envs.reset()
    assert np.array_equal(*seen["rgb"])
    assert info["time_s"] == pytest.approx([0.02, 0.02])


def test_a_user_gives_a_snapshot_a_workspace_and_a_reward(dish):
    dish["tools"] += [{"name": "finger", "kind": "probe", "position": "4 16 4 mm"}]
    dish["tools"][0]["start"] = "9 s"
    world = cruor.World(dish)
    world.advance(0.02)
    env = gymnasium.make(
        SUCTION,
        scene=world.snapshot(),
        scatter=0,
        tools=["finger", "sucker"],
        workspace=[[0, -0.004, 0], [0.008, 0.02, 0.008]],
        cells=2,
        reward=lambda world, action, info: world.pose("sucker").position[1] + action[0],
    )
    seen, info = env.reset()
    assert info["time_s"] == 0.02
    assert seen["blood"].sum() * 8 * 24 * 8 / 8 == pytest.approx(1000 * info["present_ml"])
    assert seen["wounds"][0] == pytest.approx([-4 / 12, -2 / 12, 0], abs=1e-4)
    for _ in range(5):
        seen, reward, _, _, info = env.step([0, 0, 0, 0, -7, 0, 1])
    assert reward == pytest.approx(0.0005, abs=1e-5), "the tip stops over the floor"
    assert info["cleared"] > 0.1
    assert seen["bleeding"] == pytest.approx([12 / 22], abs=0.03)


def test_a_wound_that_is_only_pressed_shut_is_not_dry():
    floor = {"name": "floor", "shape": {"plane": {"point": [0, 0, 0], "normal": [0, 1, 0]}}}
    scene = {
        "spacing": "1 mm",
        "solids": [floor],
        "sources": [{"name": "ooze", "vessel": "capillary", "on": "floor", "position": [0, 0, 0]}],
        "tools": [{"name": "finger", "kind": "probe", "diameter": "8 mm", "position": "0 5 0 mm"}],
    }
    env = gymnasium.make(HAEMOSTASIS, scene=scene, scatter=0)
    env.reset()
    pressing = [env.step([0, -1, 0])[4] for _ in range(16)]
    assert pressing[0]["bled_ml"] > 0
    assert {(info["bled_ml"], info["dry_s"]) for info in pressing[4:]} == {(0, 0)}
    assert [env.step([0, 1, 0])[4] for _ in range(3)][-1]["bled_ml"] > 0


def test_a_world_that_fails_ends_only_its_own_episode():
    scene = {
        "spacing": 1,
        "gravity": [0, 0, 0],
        "domain": {"min": [-2000] * 3, "max": [2000] * 3},
        "fluids": [{"material": "blood", "shape": {"box": {"min": [0] * 3, "max": [2] * 3}}}],
        "tools": [
            {"name": "rod", "kind": "suction", "position": [1, 9, 1], "diameter": 1, "flow_rate": 1}
        ],
    }
    envs = gymnasium.make_vec(SUCTION, 2, scene=scene, scatter=0, interval=0.5)
    envs.reset(options={"overrides": [{"gravity": [0, -5000, 0]}, None]})  # past the speed of sound
    seen, _, _, truncated, info = envs.step(np.zeros((2, 4)))
    assert truncated.tolist() == info["is_unstable"].tolist() == [True, False]
    assert seen in envs.observation_space
    assert envs.step(np.zeros((2, 4)))[4]["time_s"].tolist() == [0, 1]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tools": ["bovie"]}, "needs a suction tool"),
        ({"tools": ["sucker", "spoon"]}, "tools"),
        ({"material": "oil"}, "material"),
        ({"interval": 0}, "interval"),
        ({"cells": 0}, "cells"),
        ({"workspace": [[0, 0, 0], [1, 0, 1]]}, "workspace"),
        ({"observations": "rgb"}, "observations"),
        ({"camera": "above"}, "need a render_mode"),
        ({"camera": "below", "render_mode": "rgb_array"}, "above"),
        ({"reward": 1}, "function"),
    ],
)
def test_bad_settings_are_refused(dish, settings, message):
    with pytest.raises(cruor.InputError, match=message):
        cruor.envs.SuctionEnv(scene=dish, **settings)


def test_misuse_is_refused(dish):
    env, still = cruor.envs.SuctionEnv(scene=dish), np.zeros(8)
    with pytest.raises(ResetNeeded):
        env.step(still)
    env.reset()
    for action in (np.zeros(4), np.full(8, np.nan)):
        with pytest.raises(cruor.InputError, match="action"):
            env.step(action)
    with pytest.raises(cruor.InputError, match="options"):
        env.reset(options={"override": {}})
    assert env.step(still)[4]["time_s"] == 0.05
    with pytest.raises(cruor.InputError, match="gravity"):
        env.reset(options={"overrides": {"gravity": "up"}})
    with pytest.raises(ResetNeeded):
        env.step(still)
    env.close()
    with pytest.raises(ClosedEnvironmentError):
        env.reset()
