"""Whatever a scene calls things, its files stay in the output folder, and its names stay text."""

import csv
import json
from xml.etree import ElementTree

import pytest

PATHS = ["../../up", "/tmp/root", "..", "a\\b"]
FORMULAS = ["=1+1", " @SUM(1)", "a;-1", 'b;"+1', "{0} %s ]]><!-- &\uffff"]
BOX = {"box": {"min": "1 30 1 mm", "max": "5 34 5 mm"}}


def test_names_neither_leave_the_folder_nor_become_formulas_or_markup(cruor, pool):
    names = PATHS + FORMULAS
    liquid = "..;=" + "é" * 98
    scene = {
        **pool,
        "duration": 0,
        "materials": {liquid: {"preset": "water"}},
        "fluids": [{**pool["fluids"][0], "material": liquid}],
        "sources": [],
        "solids": [{"name": name, "shape": BOX} for name in names],
    }
    cruor.run(scene, write="particles,surface,vtk")
    others = {path for path in cruor.folder.rglob("*") if cruor.out not in path.parents}
    assert others == {cruor.folder / "pool.json", cruor.out.parent, cruor.out}
    assert f"surface/%{liquid}_00000.ply" in cruor.files()
    assert [solid["name"] for solid in json.loads(cruor.files()["scene.json"])["solids"]] == names

    parts = [part.get("name") for part in ElementTree.parse(cruor.out / "vtk/run.pvd").iter()]
    assert {name.replace("\uffff", "\ufffd") for name in names} <= {*parts}
    for table in "metrics.csv", "surfaces.csv":
        heading, row = (cruor.out / table).read_text().splitlines()
        assert len(next(csv.reader([heading]))) == len(row.split(","))
        for separator in ",;":
            cells = next(csv.reader([heading], delimiter=separator))
            assert [cell for cell in cells if cell.lstrip(' "')[:1] in "=+-@"] == []
    # The manifest holds the names too, and the next run must know its files by them.
    cruor.run(pool, "--set", "duration=0", write="none")
    assert not (cruor.out / "surface").exists()


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ('materials={"../up": {"preset": "water"}}', "cannot hold /"),
        ('cameras=[{"name": "main"}, {"name": "../up"}]', "hold /"),
        ('solids.tank.name="two\\nlines"', "line breaks"),
        ("solids.tank.name=é".encode("cp1252"), "UTF-8"),
    ],
)
def test_name_that_no_file_could_hold_is_refused(cruor, pool, edit, cause):
    assert cause in cruor.run(pool, "--set", edit, status=2, errors="replace").stderr
    assert not (cruor.folder / "out").exists()
