"""Turns files, dicts and overrides into the engine's scenes."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from cruor import _core, arrays
from cruor._core import InputError

FileName = str | os.PathLike[str]
SceneLike = FileName | Mapping[str, Any]
Overrides = Mapping[str, Any]

EXAMPLES = Path(__file__).parent / "examples"


def example(name: str) -> Path:
    """The file of a scene that comes with Cruor, such as "skin_cut"."""
    files = {file.stem: file for file in sorted(EXAMPLES.glob("*.json"))}
    if (file := files.get(name.removesuffix(".json"))) is None:
        raise InputError(f'there is no example "{name}"; there are {", ".join(files)}')
    return file


def to_json(value: object) -> str:
    """JSON, for values that may hold NumPy's numbers and arrays, paths and any mappings."""

    def plain(odd: object) -> object:
        if isinstance(odd, np.ndarray | np.generic):
            return odd.tolist()
        if isinstance(odd, os.PathLike):
            return os.fspath(odd)
        if isinstance(odd, Mapping):
            return dict(odd)
        raise TypeError(f"{type(odd).__name__} is not a kind of value that JSON has")

    try:
        return json.dumps(value, default=plain, allow_nan=False, ensure_ascii=False)
    except (TypeError, ValueError) as error:
        raise InputError(str(error)) from None


def edits_of(overrides: Overrides | None) -> list[str]:
    """Each override as `cruor run --set` takes it."""
    if overrides is None:
        return []
    if not isinstance(overrides, Mapping):
        raise InputError('overrides: must map paths to values, as in {"spacing": "1 mm"}')
    edits = []
    for path, value in overrides.items():
        if not isinstance(path, str) or "=" in path:
            raise InputError(f'overrides: {path!r} is not a path, such as "sources.cut.diameter"')
        try:
            edits.append(f"{path}={to_json(value)}")
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    return edits


def text_of(scene: Mapping[str, Any]) -> _core.SceneText:
    """A scene or a part of one. Meshes that are arrays go beside its JSON, and not through it."""
    meshes = {}

    def lift(value: Any, key: object = None) -> Any:
        if isinstance(value, list | tuple):
            return [lift(item) for item in value]
        if not isinstance(value, Mapping):
            return value
        entry = {name: lift(item, name) if key != "mesh" else item for name, item in value.items()}
        if key == "mesh" and entry.keys() & {"vertices", "triangles"}:
            if "file" in entry or not entry.keys() >= {"vertices", "triangles"}:
                raise InputError('mesh: needs either "file", or "vertices" and "triangles"')
            vertices, triangles = arrays.mesh(entry.pop("vertices"), entry.pop("triangles"))
            digest = hashlib.sha256(vertices.tobytes() + triangles.tobytes()).hexdigest()
            entry["file"] = f"arrays-{digest[:16]}"
            meshes[entry["file"]] = vertices, triangles
        return entry

    return _core.SceneText(to_json(lift(scene)), meshes)


def load(scene: SceneLike, overrides: Overrides | None = None) -> _core.Scene:
    if isinstance(scene, Mapping):
        return _core.Scene.parse(text_of(scene), edits_of(overrides))
    return _core.Scene.read(Path(scene), edits_of(overrides))
