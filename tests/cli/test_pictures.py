"""Surfaces, frames, the movie and the report of a run."""

import csv
import json
import os
import shutil
import signal
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import meshio
import numpy as np
import pytest
from meshes import area_of, is_closed, triangles_of, volume_of

ALWAYS = {".cruor-manifest", "scene.json", "summary.json", "metrics.csv"}
MARKUP = "<script>alert('&')</script>"
OIL = ".<b>oil"
CAMERA = {"name": "main", "resolution": [97, 65], "supersampling": 1}


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.links, self.text = [], [], []
        self.feed(file.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for key, value in attrs if key in ("src", "href")]

    def handle_data(self, data):
        self.text.append(data.strip())


def stream_of(movie):
    command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", movie]
    result = subprocess.run(command, capture_output=True, check=True)
    assert result.stderr == b""
    return json.loads(result.stdout)["streams"][0]


def pixels_of(file, pixel_format, number, *shape):
    command = ["ffmpeg", "-v", "error", "-i", file, "-f", "rawvideo", "-pix_fmt", pixel_format, "-"]
    return np.frombuffer(subprocess.check_output(command), number).reshape(shape)


@pytest.fixture(scope="module")
def filmed(pool):
    return {**pool, "cameras": [CAMERA]}


@pytest.fixture(scope="module")
def done(make_cruor, filmed):
    """Every output, of water and blood that mix and of an oil that does not, with awkward names."""
    above = {"name": "top", "position": "10 70 10 mm", "target": "10 0 10 mm", "up": [0, 0, -1]}
    above |= {"resolution": [48, 32], "supersampling": 1, "depth": True, "mask": True}
    drop = {"sphere": {"center": "6 32 6 mm", "radius": "4 mm"}}
    scene = {
        **filmed,
        "cameras": [CAMERA, above],
        "surface": {"cube_size": 0.6, "subdivision": 2},
        "materials": {OIL: {"preset": "silicone_oil_1000"}},
        "fluids": [*filmed["fluids"], {"material": OIL, "shape": drop}],
        "probes": [{"name": MARKUP, "kind": "pressure", "position": "10 0 10 mm"}],
    }
    cruor = make_cruor()
    cruor.out = cruor.folder / "-a: $(b)"
    cruor.run(scene, f"--out={cruor.out.name}", write="particles,surface,vtk,frames,movie,report")
    return cruor


def test_surfaces_are_closed_and_hold_their_liquid(done):
    header = (done.out / "surface/blood_00002.ply").read_bytes().split(b"end_header")[0].decode()
    assert [line for line in header.splitlines() if "element" not in line] == [
        "ply",
        "format binary_little_endian 1.0",
        *(f"property float {name}" for name in ("x", "y", "z", "nx", "ny", "nz")),
        "property list uchar int vertex_indices",
    ]
    rows = list(csv.DictReader((done.out / "surfaces.csv").read_text().splitlines()))
    assert len(list(done.out.glob("surface/*"))) == 2 * len(rows) == 6
    for k, (row, ledger) in enumerate(zip(rows, done.metrics(), strict=True)):
        mesh = meshio.read(done.out / f"surface/blood_{k:05}.ply")
        assert is_closed(mesh)
        assert is_closed(meshio.read(done.out / f"surface/%{OIL}_{k:05}.ply"))
        present = ledger["water_present_ml"] + ledger["blood_present_ml"]
        assert 1e6 * volume_of(mesh) == pytest.approx(present, rel=0.15)
        assert float(row["blood_volume_ml"]) == pytest.approx(1e6 * volume_of(mesh), rel=1e-4)
        assert float(row["blood_area_m2"]) == pytest.approx(area_of(mesh), rel=1e-4)


def test_paraview_gets_the_surfaces_with_their_attributes(done):
    entries = ElementTree.parse(done.out / "vtk/run.pvd").findall(".//*[@name='blood surface']")
    assert len(entries) == 3
    vtu = meshio.read(done.out / "vtk" / entries[2].get("file"))
    ply = meshio.read(done.out / "surface/blood_00002.ply")
    assert np.array_equal(vtu.points.astype(np.float32), ply.points)
    assert np.array_equal(triangles_of(vtu), triangles_of(ply))
    assert np.array_equal(vtu.point_data["normal"][:, 1], ply.point_data["ny"])
    assert vtu.point_data["velocity"][:, 1].min() < -0.05
    assert 0.005 < vtu.point_data["thickness"].max() < 0.017
    assert vtu.point_data["concentration"].min() < 0.1 < vtu.point_data["concentration"].max()


def test_scene_s_surface_key_shapes_the_meshes(cruor, pool):
    def triangles(**surface):
        cruor.run({**pool, "duration": 0, "surface": surface}, write="surface")
        return len(triangles_of(meshio.read(cruor.out / "surface/blood_00000.ply")))

    assert triangles(subdivision=2) == 4 * triangles()
    assert triangles(cube_size=1, kernels="isotropic") < triangles() / 3
    for key, value in (("cube_size", "1 mm"), ("cube_size", 2), ("subdivision", 0), ("kernels", 1)):
        assert f"surface.{key}" in cruor.run({**pool, "surface": {key: value}}, status=2).stderr


def test_each_camera_has_its_frames_depths_and_masks(done):
    kinds = ("{}.png", "top_{}.png", "top_{}_depth.pfm", "top_{}_mask.png")
    names = {kind.format(f"{k:05}") for kind in kinds for k in range(3)}
    assert {path.name for path in (done.out / "frames").iterdir()} == names
    mask = pixels_of(done.out / "frames/top_00000_mask.png", "gray16le", "<u2", 32, 48)
    kind, size, scale, data = (done.out / "frames/top_00000_depth.pfm").read_bytes().split(b"\n", 3)
    assert (kind, size, scale) == (b"Pf", b"48 32", b"-1.0")
    depth = np.frombuffer(data, "<f4").reshape(32, 48)[::-1]
    oil = mask == 2 + done.summary()["materials"].index(OIL)
    assert np.argwhere(oil).mean(axis=0)[0] < 14
    assert np.all((depth[oil] > 0.033) & (depth[oil] < 0.04))


def test_movie_plays_in_browsers_and_shows_the_frames(done):
    stream = stream_of(done.out / "movie.mp4")
    keys = ("codec_name", "pix_fmt", "width", "height", "nb_read_frames", "r_frame_rate")
    assert [stream[key] for key in keys] == ["h264", "yuv420p", 98, 66, "3", "20/1"]
    movie = pixels_of(done.out / "movie.mp4", "rgb24", "u1", 3, 66, 98, 3)
    frame = pixels_of(done.out / "frames/00002.png", "rgb24", "u1", 65, 97, 3)
    assert frame.std() > 10
    assert np.abs(movie[2, :65, :97].astype(int) - frame).mean() < 5


def test_report_stands_alone_and_keeps_names_as_text(done):
    page = Page(done.out / "report.html")
    assert page.tags.count("img") == 3
    assert all(link.startswith("data:") for link in page.links)
    assert {"script", "b"}.isdisjoint(page.tags)
    titles = {"Ledger", "Pressure probes", "Step length", "Compression", "Pressure iterations"}
    assert {MARKUP, OIL, "tolerance", "Finished: simulated 0.1 of 0.1 s.", *titles} <= {*page.text}
    assert any("not for clinical decisions" in text for text in page.text)


def test_default_is_a_movie_and_a_report_which_replace_an_earlier_run(cruor, done, filmed):
    shutil.copytree(done.out, cruor.out)
    result = cruor.run({**filmed, "duration": 0.004, "frame_rate": 1000}, write=None)
    assert set(cruor.files()) == {*ALWAYS, "surfaces.csv", "movie.mp4", "report.html"}
    stream = stream_of(cruor.out / "movie.mp4")
    assert (stream["nb_read_frames"], stream["r_frame_rate"]) == ("5", "30/1")
    assert "0.03 times real speed" in result.stdout


def test_ctrl_c_leaves_a_whole_movie_and_a_report(cruor, filmed):
    process = cruor.start_long_run(filmed, "vtk,movie,report")
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(60) == 1
    assert cruor.summary()["status"] == "interrupted"
    assert int(stream_of(cruor.out / "movie.mp4")["nb_read_frames"]) == len(cruor.metrics())
    assert any(text.startswith("Interrupted") for text in Page(cruor.out / "report.html").text)


def with_ffmpeg(cruor, script):
    file = cruor.folder / "ffmpeg"
    file.write_text(f"#!/bin/sh\n{script}\n")
    file.chmod(0o755)
    return {**os.environ, "PATH": f"{cruor.folder}:{os.environ['PATH']}"}


def test_missing_tools_are_reported_before_anything_is_removed(cruor, filmed):
    cruor.run(filmed)
    before = cruor.files()
    no_encoder = with_ffmpeg(cruor, "echo Unknown encoder >&2; exit 1")
    no_gl = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": "absent.json"}
    for environment, cause in (
        ({"PATH": "absent"}, "No such"),
        (no_encoder, "Unknown"),
        (no_gl, "GL"),
    ):
        message = cruor.run(filmed, write=None, status=2, env=environment).stderr
        assert cause in message
        assert "install" in message.lower()
        assert "--write" in message
        assert cruor.files() == before
    cruor.run(filmed, write="surface", env={**no_gl, "PATH": "absent"})


@pytest.mark.parametrize("reading", ["cat >/dev/null", "true"])
def test_failing_ffmpeg_is_reported_and_leaves_no_movie(cruor, filmed, reading):
    failure = 'echo half >"${last#file:}"; echo No space >&2; exit 1'
    script = f'for last; do :; done; [ "$last" = - ] && exec cat >/dev/null; {reading}; {failure}'
    result = cruor.run(filmed, write=None, status=1, env=with_ffmpeg(cruor, script))
    assert "ffmpeg failed with status 1: No space" in result.stderr
    assert set(cruor.files()) == {*ALWAYS, "surfaces.csv", "report.html"}
    assert any("No space" in text for text in Page(cruor.out / "report.html").text)


@pytest.mark.skipif(not shutil.which("blender"), reason="Blender is absent")
def test_blender_shows_one_mesh_of_each_part_in_a_frame(done):
    script = Path(__file__).parents[2] / "tools/blender_run.py"
    shown = "sorted(o.name for o in bpy.data.objects if o.type == 'MESH' and not o.hide_render)"
    probe = f"import bpy; bpy.context.scene.frame_set(2); print({shown})"
    command = ["blender", "-b", "-P", script, "--python-expr", probe, "--", done.out]
    expected = [f"{OIL} 00002", "blood 00002", "tank 00000"]
    assert str(expected) in subprocess.check_output(command, text=True)
