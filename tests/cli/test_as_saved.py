"""A file as people save it gives the same result, or a message that names the cause."""

import base64
import json
import struct

import pytest

SCENE = """// A bowl
{
  "spacing": "2 mm",
  "gravity": [0, -9.81, 0],
  "solids": [{"name": "bowl", "slip": true, "contact_angle": "60 deg",
              "shape": {"mesh": {"file": "parts/top.obj", "unit": "mm"}}}],
  "sources": [{"name": "wound", "material": "blood", "position": "1.5 2 3 mm",
               "diameter": 0.0025, "flow_rate": "30 mL/min"}]
}
"""

POINTS = "0 0 0\n10.5 0 0\n0 10.5 0\n0 0 20\n"
FACES = "3 0 1 2\n3 0 1 3\n"
CORNERS = [POINTS.splitlines()[k] for k in (0, 1, 2, 0, 1, 3)]
BUFFER = base64.b64encode(struct.pack("<18f", *map(float, " ".join(CORNERS).split()))).decode()
FACET = "facet normal 0 0 1\nouter loop\nvertex {}\nvertex {}\nvertex {}\nendloop\nendfacet\n"
MESHES = {
    # With the spare point, a point that is dropped would leave every index in range.
    "obj": "# a\nv 0 0 0\nv 10.5 0 0\nv 0 10.5 0\nv 0 0 20\nv 9 9 9\nf 1 2 3\nf 1 2 4\n",
    "stl": f"solid a\n{FACET * 2}endsolid a\n".format(*CORNERS),
    "ply": "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
    "property float z\nelement face 2\nproperty list uchar int vertex_indices\nend_header\n"
    f"{POINTS}{FACES}",
    "vtk": "# vtk DataFile Version 3.0\na\nASCII\nDATASET POLYDATA\n"
    f"POINTS 4 float\n{POINTS}POLYGONS 2 8\n{FACES}",
    "vtp": f"""<VTKFile type="PolyData"><PolyData><Piece NumberOfPoints="4" NumberOfPolys="2">
<Points><DataArray type="Float32" format="ascii">{POINTS}</DataArray></Points>
<Polys><DataArray Name="offsets" type="Int32" format="ascii">3 6</DataArray>
<DataArray Name="connectivity" type="Int32" format="ascii">0 1 2 0 1 3</DataArray></Polys>
</Piece></PolyData></VTKFile>\n""",
    "gltf": json.dumps(
        {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 72}],
            "buffers": [{"byteLength": 72, "uri": f"data:application/gltf-buffer;base64,{BUFFER}"}],
        },
        indent=1,
    ),
}
WHOLE_MESH = "mesh of 2 triangles from (0, 0, 0) to (10.5, 10.5, 20) mm"


def saved(text, *changes, encoding="utf-8"):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text.encode(encoding)


def save_scene(cruor, scene, mesh=None, name="parts/top.obj"):
    folder = cruor.folder / "手術 (copie) é"
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(mesh or saved(MESHES["obj"]))
    (folder / "scène.JSON").write_bytes(scene)
    return folder / "scène.JSON"


def check_mesh(cruor, suffix, mesh, status=0):
    scene = saved(SCENE, "top.obj", f"Lèvre.{suffix}")
    return cruor("check", save_scene(cruor, scene, mesh, f"parts/Lèvre.{suffix}"), status=status)


def test_scene_is_the_same_however_it_is_saved_or_spelt(cruor):
    def as_run(scene):
        options = ["--set", "duration=0", "--write", "none", "--out", cruor.out]
        cruor("run", save_scene(cruor, scene), *options)
        return (cruor.out / "scene.json").read_text()

    expected = as_run(saved(SCENE))
    for scene in (
        saved(SCENE, "\n", "\r\n", encoding="utf-8-sig"),
        saved(SCENE, "\n", "\r", "  ", "\t"),
        saved(SCENE, "A bowl", "Une cuvette à 37 °C", encoding="cp1252"),
        saved(SCENE, "2 mm", "2MM", "mL/min", "CC / Min", " deg", "°"),
        saved(SCENE, "2 mm", "2000\u00a0\u00b5m", "0.0025", '"2500\u202f\u03bcm"', "mL", "ml"),
        saved(SCENE, "1.5", "1,5", "-9.81", '"\u22129,81"', "0.0025", '"0.0025"', "true", '"True"'),
    ):
        assert as_run(scene) == expected, scene


@pytest.mark.parametrize(
    ("scene", "place", "cause"),
    [
        (saved(SCENE, encoding="utf-16"), ":1:", "UTF-16"),
        (saved(SCENE, encoding="utf-16-be"), ":1:", "UTF-16"),
        (saved(SCENE, " deg", "°", encoding="cp1252"), ":5:", "save the file as UTF-8"),
        (saved(SCENE, "2 mm", "é mm", encoding="cp1252"), ":3:", "save the file as UTF-8"),
        (saved(SCENE, '"}]\n}', '"}],\n}'), ":9:1:", "remove the comma"),
        (saved(SCENE, "81, 0]", "81, 0, /* z */]"), ":4:", "remove the comma"),
        (saved(SCENE, 'mm",\n  "g', 'mm"\n  "g'), ":4:", "comma missing"),
        (saved(SCENE, '"spacing"', "\u201cspacing\u201d"), ":3:3:", "straight quotes"),
        (saved(SCENE, '2 mm"', "2 mm\u201d"), ":3:", "straight quotes"),
        (saved(SCENE, '"2 mm"', "'2 mm'"), ":3:14:", "double quotes"),
        (saved(SCENE, '2 mm"', "2 mm"), ":3:", "closing quote"),
        (saved(SCENE, '"2 mm"', "2 mm"), ":3:", "unit goes in quotes"),
        (saved(SCENE, '"spacing"', "spacing"), ":3:3:", "keys and texts go in double quotes"),
        (saved(SCENE, "true", "True"), ":5:", "true, false and null"),
        (saved(SCENE, '  "gravity', '\u00a0 "gravity'), ":4:1:", "no-break"),
        (saved(SCENE, "gravity", "gravity\u00a0"), ":4:3:", r'unknown key "gravity\xa0"'),
        (saved(SCENE, "-9.81", "\u22129.81"), ":4:", "minus sign"),
        (saved(SCENE, "0.0025", ".0025"), ":8:", "write a number as 0.5"),
        (saved(SCENE, "0.0025", "0,0025"), ":8:", "decimal point"),
        (saved(SCENE, "9.81", "9,81"), ":4:3: gravity", "decimal point"),
        (saved(SCENE, "parts/top", r"parts\old"), ":6:", "put / between folders"),
        (saved(SCENE, "parts/top", r"parts\top"), ":6:", "put / between folders"),
        (saved(SCENE, "parts/top", r"C:\\parts\\top"), ":6:", "put / between folders"),
        (saved(SCENE, "// A", "# A"), ":1:1:", "starts with //"),
        (saved(f"```json\n{SCENE}```\n"), ":1:1:", "code fence"),
        (rb"{\rtf1\ansi \{", ":1:2:", "rich text"),
        (saved(SCENE, "]\n}", "]"), ":9:", "not closed"),
        (b" \n", ":2:", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_scene_that_cannot_be_read_names_its_line_and_cause(cruor, scene, place, cause):
    message = cruor("check", save_scene(cruor, scene), status=2).stderr
    assert f"scène.JSON{place}" in message
    assert cause in message


@pytest.mark.parametrize("suffix", MESHES)
def test_mesh_is_the_same_with_windows_line_ends_and_mark(cruor, suffix):
    mesh = saved(MESHES[suffix].rstrip(), "\n", " \r\n", encoding="utf-8-sig")
    assert WHOLE_MESH in check_mesh(cruor, suffix.upper(), mesh).stdout


@pytest.mark.parametrize(
    ("suffix", "changes"),
    [
        ("obj", ("\n", "\r")),
        ("obj", ("f 1 2 4", "\tf 1 2 4 # side", "v 10.5 0 0", "  v 10.5 0 0 # tip")),
        ("obj", ("10.5", ".105e2")),
        ("obj", ("10.5", "10,5")),
        ("obj", ("10.5 0 0", "21 0 0 2", "0 10.5 0", "0 10.5 0 1 0 0 1", "0 20", "0 20 1 1 1")),
        ("obj", ("# a", "mtllib absent.mtl\nusemtl skin\n# C:\\parts\\")),
        ("obj", ("1 2 4", "1 2 \\\r\n4", "0 0 20", "0 0 \\\n20")),
        ("stl", ("solid a\nf", "\n solid a\nf", "10.5", "10,5")),
        ("ply", (" ", "\t", "10.5", "+1.05E+001")),
    ],
    ids=str,
)
def test_mesh_is_the_same_however_it_is_laid_out(cruor, suffix, changes):
    assert WHOLE_MESH in check_mesh(cruor, suffix, saved(MESHES[suffix], *changes)).stdout


@pytest.mark.parametrize(
    ("suffix", "mesh", "cause"),
    [
        *((key, saved(MESHES[key], encoding="utf-16"), "UTF-16") for key in ("obj", "stl", "ply")),
        *((key, saved(MESHES[key], "\n", "\r"), "carriage return") for key in ("ply", "vtk")),
        ("glb", b"version https://git-lfs.github.com/spec/v1\nsize 12\n", "git lfs pull"),
        ("obj", saved(MESHES["obj"], "10.5 0 0", "10.5 0"), "line 3: expected a number"),
        ("obj", saved(MESHES["obj"], "10.5", "1.05D+01"), "line 3: expected a number"),
        ("obj", saved(MESHES["obj"], "10.5", "\u221210.5"), "plain ASCII"),
        ("obj", saved(MESHES["obj"], "v 10.5", "v\u00a010.5"), "plain ASCII"),
        ("ply", saved(MESHES["ply"], "10.5", "10,5"), "line 11: expected a number"),
        ("vtk", saved(MESHES["vtk"], "10.5", "10,5"), "line 7: expected a number"),
        ("vtp", saved(MESHES["vtp"], "10.5", "10,5"), "has a decimal point"),
        ("gltf", saved(MESHES["gltf"], '"2.0"', '"2.0",'), "line 4"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_mesh_that_cannot_be_read_names_its_cause(cruor, suffix, mesh, cause):
    message = check_mesh(cruor, suffix, mesh, status=2).stderr
    assert f"Lèvre.{suffix}: " in message
    assert cause in message
