"""Write the inputs that a fuzzer starts from: make_seeds.py PARSER FOLDER."""

import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from vtkmodules.vtkCommonCore import vtkBitArray, vtkStringArray
from vtkmodules.vtkFiltersCore import vtkAppendFilter, vtkAppendPolyData, vtkStripper
from vtkmodules.vtkFiltersSources import vtkLineSource, vtkRegularPolygonSource, vtkSphereSource
from vtkmodules.vtkIOLegacy import vtkPolyDataWriter, vtkUnstructuredGridWriter
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter, vtkXMLUnstructuredGridWriter

ROOT = Path(__file__).parents[2]


def quantity():
    """The first character picks the kind."""
    texts = """060 %|010:30|1+.7e-2  MM|10,7\u00a0µm|1(10, \u221220, 0) mm|110mm 2cm 0|11,5;2;3 in
        |290°|21.5 rad|330 cc / min|35e-7 m³/s|43.5 mPa·s|41,000 cP|537 °C|5310 K
        |62 mmHg min/mL|61 Pa s/m^3|772 bpm|71.2 1/s|750 mL/min/100 mL"""
    return [text.strip().encode() for text in texts.split("|")]


def scene():
    """Edits follow the scene, each after a zero byte."""
    files = [*ROOT.glob("examples/*.json"), *ROOT.glob("tests/scene/*.json")]
    edits = b"\0spacing=1mm\0solids[0].slip=true\0sources.wound.pulse={}\0fluids.0=null"
    small = b"""\xef\xbb\xbf{"spacing": 2e-3, /* m */ "fluids": [{}], "sources": [
        {"name": "wound", "vessel": "vein", "position": "0 1 0 mm", "on": "b\\u00e9"}],
        "solids": [{"name": "b\\u00e9", "shape": {"mesh": {"file": "flap.obj", "unit": "mm"}}}]}"""
    return [small + edits, *(file.read_bytes() for file in sorted(files))]


def ply():
    u_shape = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]
    header = """ply\nformat {} 1.0\ncomment a\nelement vertex 8\nproperty float x\nproperty double y
property short z\nproperty uchar red\nelement face 2\nproperty list uchar int vertex_indices
element tristrips 1\nproperty list int int vertex_index\nend_header\n"""
    rows = [("fdhB", (x, y, 0, 9)) for x, y in u_shape]
    rows += [("B8i", (8, *range(8))), ("B3i", (3, 0, 1, 2)), ("9i", (8, 0, 1, 2, 3, -1, 4, 5, 6))]
    text = "".join(" ".join(map(str, row)) + "\n" for _, row in rows)
    seeds = [(header.format("ascii") + text).encode()]
    for order, name in ("<", "little"), (">", "big"):
        data = b"".join(struct.pack(order + types, *row) for types, row in rows)
        seeds.append(header.format(f"binary_{name}_endian").encode() + data)
    return [*seeds, seeds[0].replace(b"face 2", b"face 0").replace(b"strips 1", b"strips 0")]


def written(writer, data, folder, **settings):
    for name, value in settings.items():
        getattr(writer, f"Set{name}")(value)
    file = folder / "written"
    writer.SetInputData(data)
    writer.SetFileName(str(file))
    writer.Write()
    contents = file.read_bytes()
    file.unlink()
    return contents


def vtk(folder):
    parts = vtkAppendPolyData()
    parts.AddInputData((vtkSphereSource(theta_resolution=3, phi_resolution=3) >> vtkStripper())())
    parts.AddInputData(vtkRegularPolygonSource(number_of_sides=6)())
    parts.AddInputData(vtkLineSource()())
    parts.Update()
    mesh = parts.GetOutput()
    words, bits = vtkStringArray(name="SPACE"), vtkBitArray(name="bits")
    words.InsertNextValue("LPS" * 30)
    bits.InsertNextValue(1)
    mesh.GetFieldData().AddArray(words)
    mesh.GetFieldData().AddArray(bits)
    mesh.GetPoints().GetData().SetComponentName(1, "y")
    grid = vtkAppendFilter()(mesh)

    for version, kind in (42, 1), (42, 2), (51, 1), (51, 2):
        yield written(vtkPolyDataWriter(), mesh, folder, FileVersion=version, FileType=kind)
    yield written(vtkUnstructuredGridWriter(), grid, folder, FileType=2)
    mesh.GetFieldData().Initialize()
    for settings in (
        {"DataMode": 0},
        {"DataMode": 1, "CompressorType": 0},
        {"DataMode": 1, "HeaderType": 64, "BlockSize": 64},
        {"DataMode": 2, "ByteOrder": 0},
        {"DataMode": 2, "EncodeAppendedData": 0, "BlockSize": 64},
        {"DataMode": 2, "EncodeAppendedData": 0, "CompressorType": 0, "NumberOfPieces": 2},
    ):
        yield written(vtkXMLPolyDataWriter(), mesh, folder, **settings)
    yield written(vtkXMLUnstructuredGridWriter(), grid, folder, EncodeAppendedData=0)


def snapshot():
    """Checkpoints of the scenes in worlds/, with stains. The fuzzer repairs length and checksum."""
    keys = {"time": (0, 1), "shift": (0, 0, 0, 0, 1e-3, 0), "turn": (0, 0, 0, 0, 0.1, 0)}
    as_a_host_moves_it = b"".join(
        struct.pack("<Q", len(field)) + field
        for name, numbers in keys.items()
        for field in (
            f"solids\tdish\tmotion\tdriven\tkeys\t{name}".encode(),
            struct.pack(f"<{len(numbers)}d", *numbers),
        )
    )
    for world in sorted(ROOT.glob("tests/fuzz/worlds/*.json")):
        with tempfile.TemporaryDirectory() as folder:
            options = ["--write", "frames", "--checkpoint", "snap", "--threads", "1"]
            subprocess.run(
                [ROOT / "build/release/cruor", "run", world, *options], cwd=folder, check=True
            )
            yield Path(folder, "snap").read_bytes() + as_a_host_moves_it


def main(parser, folder):
    folder.mkdir(parents=True, exist_ok=True)
    makers = {
        "quantity": quantity,
        "scene": scene,
        "snapshot": snapshot,
        "ply": ply,
        "vtk": lambda: vtk(folder),
    }
    for number, seed in enumerate(makers[parser]()):
        (folder / f"seed{number}").write_bytes(seed)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
