"""cruor surface"""

import os
import resource
import signal
from pathlib import Path

import meshio
import numpy as np
import pytest
from meshes import is_closed, triangles_of, volume_of
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkPolyData
from vtkmodules.vtkIOLegacy import vtkPolyDataWriter
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter

SAMPLES = Path(__file__).parents[3] / "shared/data/particles"
CENTRE = np.array([0.25, -0.5, 1.0])
LATTICE = np.mgrid[-7:8, -7:8, -7:8].reshape(3, -1).T
BALL = CENTRE + 0.001 * LATTICE[np.linalg.norm(LATTICE, axis=1) < 6.3]


def save(file, points=BALL, **options):
    file.parent.mkdir(exist_ok=True)
    cells = [] if file.suffix == ".ply" else [("vertex", np.arange(len(points))[:, None])]
    meshio.write(file, meshio.Mesh(points, cells), **options)


def surface(cruor, *arguments, spacing="1 mm", out="mesh.ply", **options):
    return cruor("surface", *arguments, "--spacing", spacing, "--out", out, **options)


def listing(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


@pytest.fixture(scope="module")
def ball_mesh(make_cruor):
    cruor = make_cruor()
    save(cruor.folder / "ball.ply")
    surface(cruor, "ball.ply")
    return (cruor.folder / "mesh.ply").read_bytes()


@pytest.mark.parametrize("suffix", ["ply", "obj", "VTU"])
def test_ball_has_its_volume_place_and_normals(cruor, suffix):
    save(cruor.folder / "ball.ply")
    assert f"{len(BALL)} particles" in surface(cruor, "ball.ply", out=f"new/a.{suffix}").stdout
    mesh = meshio.read(cruor.folder / f"new/a.{suffix}")
    assert is_closed(mesh)
    assert volume_of(mesh) == pytest.approx(len(BALL) * 1e-9, rel=0.05)
    assert mesh.points.mean(axis=0) == pytest.approx(CENTRE, abs=1e-4)
    normals = np.column_stack(list(mesh.point_data.values()))
    outwards = (mesh.points - CENTRE) / np.linalg.norm(mesh.points - CENTRE, axis=1)[:, None]
    assert np.sum(normals * outwards, axis=1).mean() > 0.95


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.ply", {"binary": False}),
        ("a.vtk", {"file_format": "vtk42"}),
        ("a.vtk", {"file_format": "vtk", "binary": False}),
        ("bälle [1].vtu", {}),
        ("a.vtu", {"compression": None}),
    ],
    ids=str,
)
def test_every_format_gives_the_same_mesh(cruor, ball_mesh, name, options):
    save(cruor.folder / name, **options)
    surface(cruor, name, spacing="0.001")
    assert (cruor.folder / "mesh.ply").read_bytes() == ball_mesh


@pytest.mark.parametrize("name", ["a.vtk", "a.vtp"])
def test_polydata_gives_the_same_mesh(cruor, ball_mesh, name):
    cloud = vtkPolyData(points=vtkPoints(data=numpy_to_vtk(BALL)))
    writer = vtkPolyDataWriter(file_type=2) if name == "a.vtk" else vtkXMLPolyDataWriter()
    writer.SetInputData(cloud)
    writer.SetFileName(str(cruor.folder / name))
    writer.Write()
    surface(cruor, name, "--threads", "3")
    assert (cruor.folder / "mesh.ply").read_bytes() == ball_mesh


def test_each_option_shapes_the_mesh(cruor, ball_mesh):
    save(cruor.folder / "ball.ply")

    def triangles(*options):
        surface(cruor, "ball.ply", *options)
        mesh = meshio.read(cruor.folder / "mesh.ply")
        assert is_closed(mesh)
        return len(triangles_of(mesh))

    usual = triangles()
    assert triangles("--subdivision", "3") == 9 * usual
    assert triangles("--cube-size", "1") == pytest.approx(usual / 4, rel=0.2)
    assert triangles("--backend", "plain") == pytest.approx(usual, rel=0.01)
    assert triangles("--kernels", "isotropic") == pytest.approx(usual, rel=0.2)
    assert (cruor.folder / "mesh.ply").read_bytes() != ball_mesh


@pytest.mark.parametrize(
    ("name", "spacing", "count", "highest"),
    [
        ("cube_8_particles.vtk", 0.5, 8, (1, 1, 1)),
        ("double_dam_break_frame_26_4732_particles.vtk", 0.05, 4732, (1.52, 1.02, 1.52)),
        ("fluid_250_particles.vtu", 0.15, 250, (5.07, 1.14, 1.09)),
        ("fluid_encoded_250_particles.vtu", 0.15, 250, (5.07, 1.14, 1.09)),
    ],
)
def test_other_engines_samples(cruor, name, spacing, count, highest):
    if not SAMPLES.exists():
        pytest.skip(f"{SAMPLES} is absent")
    assert f" {count} particles" in surface(cruor, SAMPLES / name, spacing=str(spacing)).stdout
    mesh = meshio.read(cruor.folder / "mesh.ply")
    assert is_closed(mesh)
    assert mesh.points.max(axis=0) == pytest.approx(highest, abs=spacing)


@pytest.mark.parametrize(
    ("inputs", "out", "name"),
    [
        (["in"], "out/a.ply", "a_{}.ply"),
        (["in/run2_*.vtu"], "out/{}.ply", "{}.ply"),
        ([f"in/run2_{k}.vtu" for k in range(8, 13)], "out/a{}b.ply", "a{}b.ply"),
    ],
)
def test_sequence_keeps_its_frame_numbers(cruor, inputs, out, name):
    for k in range(8, 13):
        save(cruor.folder / f"in/run2_{k}.vtu", BALL + k)
    (cruor.folder / "in/notes.txt").write_text("mine")
    surface(cruor, *inputs, "--threads", "3", out=out)
    assert listing(cruor.folder / "out") == sorted(name.format(k) for k in range(8, 13))
    for k in range(8, 13):
        points = meshio.read(cruor.folder / "out" / name.format(k)).points.astype(float)
        assert points.mean(axis=0) == pytest.approx(CENTRE + k, abs=1e-4)


def test_a_run_s_own_particles_mesh_from_an_empty_first_frame(cruor, pool):
    cruor.run({**pool, "fluids": []})
    surface(cruor, "out/pool/particles", spacing="2mm", out="a/{}.ply")
    surface(cruor, "out/pool/vtk/liquid_*.vtu", spacing="2mm", out="b/{}.ply")
    for folder in (cruor.folder / "a", cruor.folder / "b"):
        assert len(meshio.read(folder / "00000.ply").points) == 0
        assert is_closed(meshio.read(folder / "00002.ply"))
    assert "liquid_*.vtu" in surface(cruor, "out/pool/vtk", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        ("absent.vtk", {}, "absent.vtk: cannot read"),
        ("in/*.vtk", {}, "no file matches"),
        (".", {}, "holds no"),
        ("in", {"out": "mesh.stl"}, ".ply, .obj or .vtu"),
        ("in/1.ply", {"out": "in/../in/1.ply"}, "overwrite a particle file"),
        ("in", {"out": "in/{}.ply"}, "overwrite a particle file"),
        ("in", {"out": "{}/a.ply"}, "own name"),
        ("in in/1.ply", {}, "would both become"),
        ("in", {"out": "in/1.ply/a.ply"}, "1.ply"),
        ("in", {"spacing": "1 mL"}, "--spacing"),
        ("in", {"spacing": "0"}, "greater than 0"),
        ("in", {"spacing": "0.5 mm"}, "radius, the spacing is 0.001"),
        ("in", {"spacing": "1"}, '"1 mm"'),
        ("in", {"spacing": "1 um"}, "millimetres"),
        ("in", {"spacing": "5 cm"}, "about 0.001 m apart"),
        ("in --cube-size 0", {}, "--cube-size"),
        ("in --cube-size nan", {}, "cube"),
        ("in --subdivision 5", {}, "--subdivision"),
        ("in --backend plain --threads 2", {}, "threads"),
    ],
    ids=str,
)
def test_bad_command_is_refused_and_changes_nothing(cruor, arguments, options, words):
    save(cruor.folder / "in/1.ply")
    before = (cruor.folder / "in/1.ply").read_bytes()
    assert words in surface(cruor, *arguments.split(), status=2, **options).stderr
    assert listing(cruor.folder) == ["in/1.ply"]
    assert (cruor.folder / "in/1.ply").read_bytes() == before


@pytest.mark.parametrize("suffix", ["ply", "vtk", "vtu"])
def test_broken_frame_is_named_and_the_earlier_ones_are_whole(cruor, suffix):
    for k in range(3):
        save(cruor.folder / f"in/{k}.{suffix}")
    os.truncate(cruor.folder / f"in/2.{suffix}", 1000)
    message = surface(cruor, "in", out="out/{}.ply", status=2).stderr
    assert message.startswith(f"cruor: in/2.{suffix}: ")
    assert "truncated" in message
    assert listing(cruor.folder / "out") == ["0.ply", "1.ply"]


def test_failed_write_keeps_the_old_mesh(cruor):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    save(cruor.folder / "ball.ply")
    (cruor.folder / "mesh.ply").write_text("old")
    assert "mesh.ply" in surface(cruor, "ball.ply", status=1, preexec_fn=limit_file_size).stderr
    assert listing(cruor.folder) == ["ball.ply", "mesh.ply"]
    assert (cruor.folder / "mesh.ply").read_text() == "old"
