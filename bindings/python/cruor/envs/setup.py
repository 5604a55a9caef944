"""Checks an environment's settings, and makes its snapshot, its workspace and its spaces."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike

from cruor import _core
from cruor._core import InputError
from cruor.arrays import Doubles, Floats, numbers
from cruor.envs.tasks import Task
from cruor.records import Picture
from cruor.scenes import Overrides, SceneLike
from cruor.snapshot import Snapshot
from cruor.world import World

FARTHEST = 1e4  # m, in a picture of depth


@dataclass(frozen=True)
class Settings:
    """The keyword arguments that every environment takes. Units are SI."""

    scene: SceneLike | Snapshot | None = None  # by default the task's own
    warm_up: float = 0  # simulated once, before the snapshot that each episode starts from
    overrides: Overrides | Callable[[np.random.Generator], Overrides] | None = None  # at each reset
    reward: Callable[[World, Floats, dict[str, Any]], float] | None = None  # (world, action, info)
    success: Callable[[World, dict[str, Any]], bool] | None = None  # (world, info)
    tools: Sequence[str] | None = None  # that the agent holds; by default all
    workspace: ArrayLike | None = None  # the lowest and highest corner of the box that they move in
    interval: float = 0.05  # of one action
    speed: float = 0.05  # of a tip along each axis, at an action of 1
    scatter: float = 0.25  # how far a tip may start from its place, as a share of the workspace
    material: str = "blood"
    observations: Sequence[str] = ("state",)  # any of "state", "rgb", "depth" and "mask"
    cells: int = 8  # along each side of the workspace
    camera: str | None = None  # by default the first
    resolution: tuple[int, int] | None = None  # width and height; by default the camera's
    render_mode: str | None = None

    def __post_init__(self) -> None:
        for name in ("interval", "speed", "warm_up", "scatter"):
            value, may_be_zero = getattr(self, name), name in ("warm_up", "scatter")
            if not (0 < value < math.inf or (may_be_zero and value == 0)):
                raise InputError(f"{name}: must be positive{' or 0' * may_be_zero}, not {value}")
        for name in ("reward", "success"):
            if getattr(self, name) is not None and not callable(getattr(self, name)):
                raise InputError(f"{name}: must be a function")
        if not self.observations or not set(self.observations) <= {"state", *Picture._fields}:
            raise InputError('observations: must list some of "state", "rgb", "depth" and "mask"')
        if self.render_mode not in (None, "rgb_array"):
            raise InputError(f'render_mode: must be "rgb_array" or None, not {self.render_mode!r}')
        if not self.has_pictures and (self.camera or self.resolution):
            raise InputError("camera and resolution: need a render_mode or pictures to observe")

    @property
    def layers(self) -> list[str]:
        return [layer for layer in Picture._fields if layer in self.observations]

    @property
    def has_pictures(self) -> bool:
        return bool(self.layers or self.render_mode)


class Setup:
    """What the worlds of an environment have in common."""

    def __init__(self, task: Task, settings: Settings, threads: int) -> None:
        world = World(task.scene if settings.scene is None else settings.scene, threads=threads)
        scene = world.scene()
        if settings.material not in world.materials:
            raise InputError(f'material: the scene has no "{settings.material}"')
        tools = held_tools(scene, settings.tools)
        self.kinds: list[str] = [tool["kind"] for tool in tools]
        wounds = [
            source for source in scene.get("sources", []) if source["material"] == settings.material
        ]
        self.wounds = len(wounds)
        names = [tool["name"] for tool in tools], [wound["name"] for wound in wounds]
        if not task.suits(scene, self.kinds, names[1]):
            raise InputError(f"scene: {task.name} needs {task.needs}")

        if settings.warm_up > 0:
            world.advance(settings.warm_up)
        # From here on, the agent alone says when a tool works.
        timed = [
            (tool["name"], key) for tool in tools for key in ("start", "stop") if tool.get(key)
        ]
        if timed:
            world.set({f"tools.{name}.{key}": None for name, key in timed})
        size = keep_one_camera(world, settings) if settings.has_pictures else (0, 0)
        self.snapshot = world.snapshot()

        self.box = (
            box_around(world, settings.material, names[0], wounds)
            if settings.workspace is None
            else numbers("workspace", settings.workspace, 2, 3).astype(float)
        )
        low, high = self.box.tolist()
        self.workspace = _core.Workspace(low, high, settings.cells, *names, settings.material)
        # For each tool, which of three speeds and an activation it takes.
        self.controls = np.array([[True, True, True, kind != "probe"] for kind in self.kinds])
        self.action_space = spaces.Box(-1, 1, (int(self.controls.sum()),), np.float32)
        self.observation_space = spaces_of(settings, len(tools), len(wounds), size)

    def placed(self, points: Doubles) -> Doubles:
        """From the middle of the workspace, with its longest side from -1 to 1."""
        reach = np.ptp(self.box, axis=0).max() / 2
        placed: Doubles = np.clip((points - self.box.mean(axis=0)) / reach, -1, 1)
        return placed


def held_tools(scene: Mapping[str, Any], names: Sequence[str] | None) -> list[dict[str, Any]]:
    tools = {tool["name"]: tool for tool in scene.get("tools", [])}
    names = list(tools) if names is None else names
    if not names or len(tools.keys() & names) < len(names):
        raise InputError(f"tools: must list some of the scene's, each once; it has {list(tools)}")
    return [tools[name] for name in names]


def keep_one_camera(world: World, settings: Settings) -> tuple[int, int]:
    """Return the height and width of its pictures."""
    if not world.scene().get("cameras"):
        world.add(cameras=[{"name": "camera", "resolution": [128, 128]}])
    cameras = {camera["name"]: camera for camera in world.scene()["cameras"]}
    camera = cameras.get(settings.camera or next(iter(cameras)))
    if camera is None:
        raise InputError(f'camera: the scene has no "{settings.camera}"; it has {list(cameras)}')
    camera |= {layer: layer in settings.layers for layer in ("depth", "mask")}
    width, height = camera["resolution"] = settings.resolution or camera["resolution"]
    world.set({"cameras": [camera]})
    return height, width


def box_around(
    world: World, material: str, tools: list[str], wounds: list[dict[str, Any]]
) -> Doubles:
    particles = world.particles()
    points = np.vstack(
        [
            particles.position[particles.material == world.materials.index(material)],
            *(world.pose(tool).position for tool in tools),
            *(wound.get("position") or wound["path"] for wound in wounds),
        ]
    )
    margin = max(0.25 * np.ptp(points, axis=0).max(), 4 * world.spacing)
    return np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])


def spaces_of(settings: Settings, tools: int, wounds: int, size: tuple[int, int]) -> spaces.Dict:
    boxes: dict[str, spaces.Space[Any]] = {}
    if "state" in settings.observations:
        boxes["tips"] = spaces.Box(-1, 1, (tools, 3), np.float32)
        boxes["nearest"] = spaces.Box(-1, 1, (tools, 3), np.float32)
        boxes["blood"] = spaces.Box(0, 1, (settings.cells,) * 3, np.float32)
        if wounds:
            boxes["wounds"] = spaces.Box(-1, 1, (wounds, 3), np.float32)
            boxes["bleeding"] = spaces.Box(0, 1, (wounds,), np.float32)
    if "rgb" in settings.layers:
        boxes["rgb"] = spaces.Box(0, 255, (*size, 3), np.uint8)
    if "depth" in settings.layers:
        boxes["depth"] = spaces.Box(0, FARTHEST, size, np.float32)
    if "mask" in settings.layers:
        boxes["mask"] = spaces.Box(0, 2**16 - 1, size, np.uint16)
    return spaces.Dict(boxes)
