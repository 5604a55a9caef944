import json
import os
import re
from pathlib import Path

import jsonschema
import pytest
from vtkmodules.vtkCommonCore import vtkStringArray
from vtkmodules.vtkFiltersCore import vtkStripper
from vtkmodules.vtkFiltersSources import vtkSphereSource
from vtkmodules.vtkIOLegacy import vtkPolyDataWriter
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter

ROOT = Path(__file__).parents[2]
SHARED_SCENES = ["dam_break_10k", "dam_break_100k", "gyrus_ooze", "liver_bleed"]
SCENES = [
    *sorted(ROOT.glob("examples/*.json")),
    *(ROOT.parent / f"shared/scenes/{name}.json" for name in SHARED_SCENES),
]


def with_mesh(scene, file):
    return {**scene, "solids": [{"name": "organ", "shape": {"mesh": {"file": file, "unit": "mm"}}}]}


def assert_refused(cruor, arguments, words):
    message = cruor(*arguments, status=2).stderr
    assert [word for word in words if word not in message] == [], message
    assert not (cruor.folder / "out").exists()


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"duration":', '"duration"', ["pool.json:3"]),
        ('"hollow"', '"holow"', ["holow", "hollow"]),
        ('"water"', '"watter"', ["fluids[0].material", "watter"]),
        ('"2 mL/s"', '"2 mm"', ["flow_rate", "mm"]),
        ('"2 mm"', '"0.005 mm"', ["pool.json", "memory"]),
        ('"tap"', '"water_present"', ["pool.json", "sources[0].name", "water_present_ml"]),
    ],
)
def test_bad_scene_is_refused_with_its_place_and_cause(cruor, pool, command, old, new, words):
    file = cruor.folder / cruor.save(pool)
    file.write_text(file.read_text().replace(old, new))
    assert_refused(cruor, [command, file.name], words)


def test_missing_or_broken_mesh_is_refused(cruor, pool):
    arguments = ["run", cruor.save(with_mesh(pool, "organ.stl"))]
    assert_refused(cruor, arguments, ["solids[0]", "organ.stl", "No such file"])
    (cruor.folder / "organ.stl").write_text("solid organ\nfacet normal 0 0 1\n")
    assert_refused(cruor, arguments, ["solids[0]", "organ.stl", "truncated"])


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        ("", "Usage"),
        ("walk", "walk"),
        ("run", "scene"),
        ("run absent.json", "absent.json"),
        ("run pool.json --threads 0", "--threads"),
        ("run pool.json --backend abacus", "abacus"),
        ("run pool.json --instruction-set abacus", "abacus"),
        ("run pool.json --write particles,film", "frames,movie,report"),
        ("run pool.json --write none,vtk", "none"),
        ("run pool.json --set spacing", "spacing"),
        ("run pool.json --out pool.json", "cannot make the folder"),
    ],
)
def test_bad_command_line_is_refused(cruor, pool, arguments, word):
    cruor.save(pool)
    assert_refused(cruor, arguments.split(), [word])


def test_check_describes_the_edited_scene_and_writes_nothing(cruor, pool):
    edits = ["--set", "spacing=1mm", "--set", "sources.tap.flow_rate=20mL/min"]
    account = cruor("check", *edits, cruor.save(pool)).stdout
    for words in ("4000 at the start", "water: 4 mL", "20 mL/min", "tank: hollow box", "domain"):
        assert words in account
    assert [path.name for path in cruor.folder.iterdir()] == ["pool.json"]


def test_version(cruor):
    assert re.fullmatch(r"cruor \d+\.\d+\.\d+\n", cruor("--version").stdout)


def test_progress_bar_shows_only_on_a_terminal(cruor, pool):
    assert cruor.run(pool).stderr == ""
    screen, terminal = os.openpty()
    cruor.run(pool, stderr=terminal)
    os.close(terminal)
    assert b"s left" in os.read(screen, 4096)
    os.close(screen)


@pytest.mark.parametrize("file", SCENES, ids=lambda file: file.stem)
def test_scene_matches_the_schema_and_is_accepted(cruor, file):
    if not file.exists():
        pytest.skip(f"{file} is absent")
    text = re.sub(r'("(?:\\.|[^"\\])*")|//.*', r"\1", file.read_text())
    jsonschema.validate(json.loads(text), json.loads(cruor("schema").stdout))
    assert "ready to run" in cruor("check", file).stdout


@pytest.mark.parametrize("strips", [False, True])
@pytest.mark.parametrize(
    ("suffix", "settings"),
    [
        *(("vtk", {"FileVersion": v, "FileType": kind}) for v in (42, 51) for kind in (1, 2)),
        ("vtp", {"DataMode": 0}),
        ("vtp", {"DataMode": 1, "CompressorType": 0}),
        ("vtp", {"DataMode": 1, "HeaderType": 64, "BlockSize": 64}),
        ("vtp", {"DataMode": 2, "ByteOrder": 0}),
        ("vtp", {"DataMode": 2, "EncodeAppendedData": 0}),
        ("vtp", {"DataMode": 2, "EncodeAppendedData": 0, "CompressorType": 0}),
    ],
    ids=str,
)
def test_polydata_from_vtk_s_own_writers_loads(cruor, pool, suffix, settings, strips):
    source = vtkSphereSource(radius=5, center=(50, 0, 0), theta_resolution=8, phi_resolution=9)
    sphere = (source >> vtkStripper())() if strips else source()
    space = vtkStringArray(name="SPACE")
    space.InsertNextValue("LPS" * 30)
    sphere.GetFieldData().AddArray(space)
    sphere.GetPoints().GetData().SetComponentName(1, "y")
    writer = vtkPolyDataWriter() if suffix == "vtk" else vtkXMLPolyDataWriter()
    for name, value in settings.items():
        getattr(writer, f"Set{name}")(value)
    writer.SetInputData(sphere)
    writer.SetFileName(str(cruor.folder / f"sphère.{suffix}"))
    writer.Write()
    account = cruor("check", cruor.save(with_mesh(pool, f"sphère.{suffix}"))).stdout
    assert "112 triangles from (45, -5, -5) to (55, 5, 5) mm" in account
