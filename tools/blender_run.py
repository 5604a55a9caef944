"""Loads a Cruor run into Blender as an animation, with materials, a camera and lights.

    blender --python tools/blender_run.py -- out/skin_cut

See docs/blender.md. It uses only what Blender 3.4 to 4.5 have in common.
"""

import argparse
import base64
import json
import math
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import bpy  # type: ignore[import-not-found]
import numpy as np
from mathutils import Vector  # type: ignore[import-not-found]
from numpy.typing import NDArray

# Blender's ray offsets and navigation suit objects a few units across.
UNITS_PER_METRE = 100

Json = dict[str, Any]
Colour = tuple[float, ...]


@dataclass
class Triangles:
    points: NDArray[Any]
    corners: NDArray[Any]
    normals: NDArray[Any] | None = None


def z_up(vectors: NDArray[Any]) -> NDArray[Any]:
    return np.column_stack([vectors[:, 0], -vectors[:, 2], vectors[:, 1]])


def read_surface(file: Path) -> Triangles:
    header, body = file.read_bytes().split(b"end_header\n", 1)
    vertices, faces = (int(line.split()[2]) for line in header.splitlines() if b"element" in line)
    table = np.frombuffer(body, "<f4", 6 * vertices).reshape(-1, 6)
    corners = np.frombuffer(body, "u1, (3,)<i4", faces, table.nbytes)["f1"]
    return Triangles(UNITS_PER_METRE * z_up(table[:, :3]), corners, z_up(table[:, 3:]))


def read_solid(file: Path) -> Triangles:
    arrays = {node.get("Name"): node.text for node in ElementTree.parse(file).iter("DataArray")}

    def triples(name: str, number: str) -> NDArray[Any]:
        return np.frombuffer(base64.b64decode(arrays[name] or "")[8:], number).reshape(-1, 3)

    points = UNITS_PER_METRE * z_up(triples("position", "<f8"))
    return Triangles(points, triples("connectivity", "<i4"))


def surface_files(run: Path) -> dict[str, dict[int, Path]]:
    """For each liquid, its file at each frame."""
    series: dict[str, dict[int, Path]] = {}
    for file in run.glob("surface/[!.]*.ply"):
        name, frame = file.stem.rsplit("_", 1)
        series.setdefault(name.removeprefix("%"), {})[int(frame)] = file
    return series


def solid_files(run: Path, index: int, frames: range) -> dict[int, Path]:
    """A solid has a new file only when it moves, so the first may date from before `frames`."""
    files = {int(file.stem.split("_")[1]): file for file in run.glob(f"vtk/solid{index}_*.vtu")}
    first = max((frame for frame in files if frame <= frames[0]), default=0)
    return {frame: file for frame, file in files.items() if first <= frame <= frames[-1]}


def linear(srgb: list[float]) -> Colour:
    return tuple(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in srgb)


class Shader:
    """A material, built node by node."""

    def __init__(self, name: str, colour: Colour) -> None:
        self.material = bpy.data.materials.new(name)
        self.material.diffuse_color = (*colour, 1)
        self.material.use_nodes = True
        self.material.node_tree.nodes.clear()

    def node(self, kind: str, *unnamed: Any, **named: Any) -> Any:
        """Each input is a value or another node's output. Return the new node's outputs."""
        tree = self.material.node_tree
        node = tree.nodes.new(f"ShaderNode{kind}")
        node.location = (220 * len(tree.nodes), 0)
        inputs: list[tuple[int | str, Any]] = [*enumerate(unnamed), *named.items()]
        for key, value in inputs:
            if isinstance(value, bpy.types.NodeSocket):
                tree.links.new(value, node.inputs[key])
            else:
                node.inputs[key].default_value = value
        return node.outputs

    def only_where(self, share: Any, shader: Any) -> Any:
        return self.node("MixShader", share, self.node("BsdfTransparent")[0], shader)[0]


def liquid_material(name: str, look: Json) -> Any:
    colour = linear(look["color"])
    scatters = "scattering_length" in look
    shader = Shader(name, tuple(c**6 for c in colour) if scatters else colour)
    glass = shader.node("BsdfGlass", (1, 1, 1, 1), IOR=look["refractive_index"], Roughness=0)[0]
    # Cycles cannot aim at a lamp through glass, so only the rays that form the image are bent.
    path = shader.node("LightPath")
    seen = shader.node("Math", path["Is Camera Ray"], path["Is Singular Ray"])[0]
    surface = shader.only_where(seen, glass)

    absorption = [-math.log(max(c, 1e-6)) / (UNITS_PER_METRE * look["color_depth"]) for c in colour]
    density = max(*absorption, 1e-9)
    tint = (*(1 - part / density for part in absorption), 1)
    volume = shader.node("VolumeAbsorption", tint, density)[0]
    if scatters:
        scattering = 2 / (UNITS_PER_METRE * look["scattering_length"])
        haze = shader.node("VolumeScatter", (1, 1, 1, 1), scattering)[0]
        volume = shader.node("AddShader", volume, haze)[0]
    shader.node("OutputMaterial", surface, volume)
    return shader.material


def solid_material(solid: Json) -> Any:
    look = solid["appearance"]
    colour = linear(look["color"])
    shader = Shader(solid["name"], colour)
    steel = look["kind"] == "steel"
    roughness = 0.25 if steel else 0.6 - 0.4 * look.get("wetness", 0)
    surface = shader.node("BsdfPrincipled", (*colour, 1), Roughness=roughness, Metallic=steel)[0]
    if look["kind"] == "glass":
        surface = shader.only_where(0.06, surface)
    elif solid["hollow"]:
        # Only the far walls show, so that a container neither hides nor shades its liquid.
        surface = shader.only_where(shader.node("NewGeometry")["Backfacing"], surface)
    shader.node("OutputMaterial", surface)
    return shader.material


def make_mesh(name: str, triangles: Triangles, material: Any) -> Any:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(triangles.points.tolist(), [], triangles.corners.tolist())
    mesh.polygons.foreach_set("use_smooth", [True] * len(mesh.polygons))
    mesh.materials.append(material)
    if bpy.app.version < (4, 1):
        mesh.use_auto_smooth = True
    elif triangles.normals is None:
        mesh.set_sharp_from_angle(angle=math.radians(30))
    if triangles.normals is not None and len(triangles.normals) > 0:
        mesh.normals_split_custom_set_from_vertices(triangles.normals.tolist())
    return mesh


def add_series(name: str, meshes: dict[int, Triangles], material: Any) -> None:
    """Each mesh is an object that shows until the next, so a saved file plays with no script."""
    collection = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(collection)
    starts = sorted(meshes)
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        label = f"{name} {start:05}"
        item = bpy.data.objects.new(label, make_mesh(label, meshes[start], material))
        collection.objects.link(item)
        for frame, hidden in ((start - 1, True), (start, False), (end, True)):
            for flag in ("hide_viewport", "hide_render") if frame is not None else ():
                setattr(item, flag, hidden)
                item.keyframe_insert(flag, frame=frame)


def add_aimed(data: Any, target: Any, offset: Any) -> Any:
    item = bpy.data.objects.new(data.name, data)
    item.location = target + offset
    item.rotation_euler = offset.to_track_quat("Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(item)
    return item


def stage(points: NDArray[Any], cameras: list[Json]) -> None:
    """Frames the liquid at `points`, from the side of the scene's first camera, if any."""
    scene = bpy.context.scene
    low, high = (Vector(corner) for corner in np.percentile(points, [0.5, 99.5], axis=0))
    centre, radius = (low + high) / 2, (high - low).length / 2
    view = Vector((0.35, -1, 0.6))
    if cameras and "position" in cameras[0]:
        view = Vector(UNITS_PER_METRE * z_up(np.array([cameras[0]["position"]]))[0]) - centre

    camera = bpy.data.cameras.new("camera")
    camera.sensor_fit, camera.angle_y = "VERTICAL", math.radians(28)
    camera.clip_start, camera.clip_end = radius / 100, radius * 1000
    scene.camera = add_aimed(camera, centre, 3.8 * radius * view.normalized())
    for name, direction, power in (("key", (-0.7, 0.9, 0.7), 1), ("rim", (0.8, 0.8, -0.5), 0.4)):
        lamp = bpy.data.lights.new(name, "AREA")
        lamp.shape, lamp.size, lamp.energy = "DISK", 2 * radius, 280 * power * radius**2
        turned = scene.camera.rotation_euler.to_matrix() @ Vector(direction).normalized()
        add_aimed(lamp, centre, 6 * radius * turned)
    scene.world = bpy.data.worlds.new("room")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.3, 0.31, 0.33, 1)


def start_scene(frames: range, frame_rate: float) -> None:
    bpy.ops.wm.read_homefile(use_empty=True)
    scene = bpy.context.scene
    scene.frame_start, scene.frame_end = frames[0], frames[-1]
    scene.unit_settings.scale_length = 1 / UNITS_PER_METRE
    scene.unit_settings.length_unit = "MILLIMETERS"
    scene.render.fps = min(math.ceil(frame_rate), 60)
    scene.render.resolution_x, scene.render.resolution_y = 1280, 720
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.volume_bounces = 64, 4
    scene.cycles.transparent_max_bounces = 32
    scene.view_settings.view_transform = "Standard"
    # Debian's Blender has no denoiser, and fails if one is asked for.
    scene.cycles.use_denoising = False


def load_run(run: Path, first: int, last: int) -> None:
    series = surface_files(run)
    if not series:
        raise ValueError("it has no surfaces; run the scene with --write surface,vtk")
    frames = range(first, min(last, *(max(files) for files in series.values())) + 1)
    liquids = {
        name: {frame: read_surface(files[frame]) for frame in frames}
        for name, files in series.items()
    }
    points = [mesh.points[::7] for meshes in liquids.values() for mesh in meshes.values()]
    if not any(len(some) for some in points):
        raise ValueError("it has no liquid in those frames")

    settings = json.loads((run / "scene.json").read_bytes())
    start_scene(frames, settings["frame_rate"])
    for name, meshes in liquids.items():
        add_series(name, meshes, liquid_material(name, settings["materials"][name]["appearance"]))
    for index, solid in enumerate(settings["solids"]):
        files = solid_files(run, index, frames)
        if files and solid["appearance"]["kind"] != "hidden":
            meshes = {frame: read_solid(file) for frame, file in files.items()}
            add_series(solid["name"], meshes, solid_material(solid))
    stage(np.concatenate(points), settings["cameras"])
    bpy.context.scene.frame_set(frames[len(frames) // 2])


def main() -> None:
    parser = argparse.ArgumentParser(prog="blender --python blender_run.py --")
    parser.add_argument("run", type=Path, help="the output folder of cruor run")
    parser.add_argument("--first", type=int, default=0, help="the first frame to load")
    parser.add_argument("--last", type=int, default=sys.maxsize, help="the last frame to load")
    parser.add_argument("--save", type=Path, help="a .blend file to write")
    options = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else [])
    try:
        load_run(options.run, max(options.first, 0), options.last)
        if options.save:
            bpy.ops.wm.save_as_mainfile(filepath=str(options.save.resolve()))
    except (OSError, RuntimeError, ValueError) as error:
        parser.exit(2, f"{options.run}: {error}\n")


if __name__ == "__main__":
    main()
