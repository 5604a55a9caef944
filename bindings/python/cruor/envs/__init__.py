"""Gymnasium environments. Importing this registers cruor/Suction-v0 and cruor/Haemostasis-v0."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("cruor.envs needs Gymnasium: pip install gymnasium")
    raise

from cruor.envs.setup import Settings
from cruor.envs.single import HaemostasisEnv, SuctionEnv
from cruor.envs.vector import HaemostasisVectorEnv, SuctionVectorEnv

__all__ = ["HaemostasisEnv", "HaemostasisVectorEnv", "Settings", "SuctionEnv", "SuctionVectorEnv"]

for _task in ("Suction", "Haemostasis"):
    gymnasium.register(
        f"cruor/{_task}-v0",
        entry_point=f"cruor.envs:{_task}Env",
        vector_entry_point=f"cruor.envs:{_task}VectorEnv",
        max_episode_steps=100,
    )
