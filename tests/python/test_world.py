import copy
import csv
import json
import math
import pickle

import numpy as np
import pytest

import cruor
from cruor.case import final_metrics

NAN = math.nan


def test_python_gives_the_bits_and_metrics_of_the_command_line(dish, python, tmp_path):
    file = tmp_path / "dish.json"
    file.write_text(json.dumps(dish))
    edit = "sources.wound.flow_rate=9mL/min"
    python("-m", "cruor", "run", file, "--write", "none", "--out", "out", "--set", edit)
    expected = json.loads((tmp_path / "out/summary.json").read_text())["state_hash"]
    with (tmp_path / "out/metrics.csv").open() as stream:
        rows = [{key: float(cell) for key, cell in row.items()} for row in csv.DictReader(stream)]

    overrides = {"sources.wound.flow_rate": "9 mL/min"}
    whole, framed = cruor.World(file, overrides), cruor.World(dish, overrides, threads=1)
    assert whole.run()
    metrics = [framed.metrics() for _ in framed.frames()]
    assert whole.state_hash() == framed.state_hash() == expected
    assert metrics[:-1] == rows
    assert metrics[-1]["time_s"] == 0.11
    swept = final_metrics(cruor.World(file, overrides))
    assert swept == metrics[-1] | {"steps": whole.statistics().steps, "state_hash": expected}


def test_a_spent_budget_stops_after_one_step_and_the_world_goes_on(dish):
    world = cruor.World(dish)
    assert not world.advance(1, budget=0)
    assert world.statistics().steps == 1
    assert 0 < world.time < 0.01
    assert world.run(0.05, budget=1000)
    assert world.time == 0.05


def test_entries_come_change_and_go_while_it_runs(dish):
    world = cruor.World(dish)
    world.advance(0.02)
    tap = {"name": "tap", "material": "saline", "position": "4 6 4 mm", "flow_rate": "0.1 mL/s"}
    world.add(sources=[tap])
    world.set_activation("wound", 0)
    world.advance(0.05)
    world.set_flow_rate("tap", 0.2e-6)
    world.advance(0.05)
    assert world.readings().sources["tap"] == pytest.approx(0.015e-6, abs=1e-9)
    assert world.ledger()["blood"].emitted == 4  # 0.2 mL/s for 0.02 s

    world.remove("tap")
    world.set({"materials.blood.viscosity": "20 mPa s", "solids.tray.slip": True})
    world.advance(0.02)
    assert world.ledger()["saline"].emitted == 15
    assert world.scene()["solids"][0]["slip"]
    assert world.particles().viscosity.max() == pytest.approx(0.02)


def test_pressure_and_gravity_are_set_live():
    wound = {"name": "cut", "material": "blood", "position": [0, 0, 0], "pressure": "2 mmHg"}
    world = cruor.World({"spacing": "1 mm", "sources": [wound]})
    world.set_gravity([5, 0, 0])
    world.advance(0.03)
    world.set_pressure("cut", 0)
    before = world.particles()
    world.advance(0.02)
    after = world.particles()
    assert len(after) == len(before) > 0
    gained = after.velocity.mean(axis=0) - before.velocity.mean(axis=0)
    assert gained == pytest.approx([0.1, 0, 0], abs=0.02)


def test_particles_are_added_and_removed():
    world = cruor.World({"spacing": "1 mm", "gravity": [0, 0, 0]})
    places = [[0.01 * k, 0, 0] for k in range(1, 5)]
    assert world.add_particles("water", places, np.full((4, 3), 0.1, np.float32)) == 4
    assert np.sort(world.particles().position[:, 0]) == pytest.approx([0.01, 0.02, 0.03, 0.04])
    assert world.particles().velocity == pytest.approx(np.full((4, 3), 0.1))
    assert world.remove_liquid({"sphere": {"center": [0, 0, 0], "radius": "25 mm"}}) == 2
    assert world.remove_liquid(material="water") == 2
    assert world.ledger()["water"] == cruor.LedgerRow(4, 0, 0, 0, 4, 0)


def test_a_pose_is_the_tip_and_a_turn_about_it(dish):
    world = cruor.World(dish)
    assert world.pose("sucker").position == pytest.approx([0.005, 0.009, 0.005])
    tilt = [0, 0, math.sin(0.1), math.cos(0.1)]
    world.teleport("sucker", [0.004, 0.005, 0.004], tilt)
    world.move("sucker", [0.004, 0.001, 0.004], seconds=0.04)
    world.advance(0.02)
    assert world.pose("sucker").position == pytest.approx([0.004, 0.003, 0.004])
    assert world.pose("sucker").rotation == pytest.approx(tilt)
    world.advance(0.1)
    assert world.readings().tools["sucker"] == pytest.approx(
        world.ledger()["blood"].suctioned * world.spacing**3
    )
    assert world.ledger()["blood"].suctioned > 20


def test_a_mesh_of_arrays_carries_liquid_deforms_and_is_replaced(square):
    drop = {"box": {"min": "-2 0 -2 mm", "max": "2 2 2 mm"}}
    scene = {
        "spacing": "1 mm",
        "solids": [{"name": "sheet", "deformable": True, "shape": {"mesh": square}}],
        "fluids": [{"material": "blood", "shape": drop}],
    }
    world = cruor.World(scene)
    lifted = square["vertices"] + [0, 0.002, 0]
    world.deform("sheet", lifted, seconds=0.1)
    world.advance(0.1)
    mesh = world.mesh("sheet")
    assert mesh.vertices == pytest.approx(lifted, abs=1e-8)
    assert world.particles().position[:, 1].min() > 0.002
    assert -mesh.forces[:, 1].sum() == pytest.approx(32e-9 * 1060 * 9.81, rel=0.3)
    distance, normal = world.nearest("sheet", [0, 0.005, 0])
    assert [distance, *normal] == pytest.approx([0.003, 0, 1, 0], abs=1e-4)
    assert pickle.loads(pickle.dumps(world)).state_hash() == world.state_hash()

    world.remesh("sheet", lifted, [], square["vertices"])
    world.advance(0.05)
    assert world.mesh("sheet").version > mesh.version
    assert world.particles().position[:, 1].max() < 0


def test_snapshots_go_on_with_the_same_bits(dish, python, tmp_path):
    world = cruor.World(dish)
    world.advance(0.03)
    snapshot = world.snapshot()
    snapshot.write(tmp_path / "saved")
    copies = [
        cruor.World(cruor.Snapshot.from_bytes(bytes(snapshot))),
        cruor.World(pickle.loads(pickle.dumps(snapshot))),
        copy.deepcopy(world),
    ]
    cruor.advance_all([world, *copies], 0.03)
    expected = world.state_hash()
    assert [each.state_hash() for each in copies] == [expected] * 3
    code = "w = c.World(c.Snapshot.read('saved')); w.advance(0.03); print(w.state_hash())"
    assert python("-c", f"import cruor as c; {code}").stdout.strip() == expected

    world.restore(snapshot, {"gravity": [0, -2, 0]})
    assert world.time == 0.03
    world.advance(0.03)
    assert world.state_hash() != expected
    with pytest.raises(cruor.InputError, match="snapshot"):
        cruor.Snapshot.from_bytes(bytes(snapshot)[:-9])


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda w: w.advance(0), "positive"),
        (lambda w: w.advance(NAN), "positive"),
        (lambda w: w.advance(0.1, budget=-1), "budget"),
        (lambda w: w.move("suker", [0, 0, 0], seconds=1), "sucker"),
        (lambda w: w.move("sucker", [0, NAN, 0], seconds=1), "pose"),
        (lambda w: w.teleport("sucker", [0, 0, 0], [0, 0, 0, 2]), "rotation"),
        (lambda w: w.teleport("sucker", [0, 0]), r"position: must have the shape \(3,\)"),
        (lambda w: w.set_gravity("down"), "real numbers"),
        (lambda w: w.set_power("sucker", 5), "power"),
        (lambda w: w.set({"sources.wound.flow_rate": 50}), "mL/min"),
        (lambda w: w.set({"gravity": [0, NAN, 0]}), "gravity"),
        (lambda w: w.set({"gravity": {1, 2}}), "JSON"),
        (lambda w: w.set(["spacing=1mm"]), "must map"),
        (lambda w: w.add(tool=[]), "tools"),
        (lambda w: w.add(solids=[{"shape": {"mesh": {"vertices": []}}}]), "triangles"),
        (lambda w: w.remove("tray"), "wound"),
        (lambda w: w.add_particles("blood", [[0, 0, 0], [0, 0]]), "not an array"),
        (lambda w: w.add_particles("blood", [[0, 0, NAN]]), "positions"),
        (lambda w: w.deform("tray", np.eye(3), seconds=1), "deformable"),
        (lambda w: w.remesh("tray", np.eye(3), [[0, 1, -1]]), "vertex -1"),
        (lambda w: w.remesh("tray", np.eye(3), [[0, 1, 2.5]]), "integers"),
        (lambda w: w.nearest("tray", [NAN, 0, 0]), "point"),
        (lambda w: cruor.advance_all([w, w], 0.1), "twice"),
        (lambda w: cruor.World(w.snapshot(), backend="gpu"), "back end"),
        (lambda w: cruor.World(w.snapshot(), threads=-1), "threads"),
        (lambda w: cruor.World("missing.json"), "missing.json"),
        (lambda w: cruor.example("skin"), "skin_cut"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(dish, mistake, message):
    world, twin = cruor.World(dish, threads=1), cruor.World(dish, threads=1)
    with pytest.raises(cruor.InputError, match=message):
        mistake(world)
    cruor.advance_all([world, twin], 0.005, threads=1)
    assert world.state_hash() == twin.state_hash()
    assert world.scene() == twin.scene()


def test_an_error_may_quote_a_name_that_is_not_utf8(tmp_path):
    with pytest.raises(cruor.InputError, match="cannot be read"):
        cruor.World(tmp_path / "caf\udce9.json")
