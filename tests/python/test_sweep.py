import csv
import json
import os
import signal
import time

import numpy as np
import pytest
from distributed import Client, LocalCluster

import cruor
from cruor.case import final_metrics

EYE = {"spacing": "2 mm", "duration": "0.1 s", "frame_rate": 10, "eye": {}}
FILLS = {"eye.fill": ["60 %", "75 %", "90 %", "150 %"]}


def test_a_dask_cluster_gives_the_serial_table_though_a_worker_dies(tmp_path):
    serial = cruor.sweep(EYE, FILLS, workers=1)
    assert serial["eye_fill"][:3] == pytest.approx([0.6, 0.75, 0.9], abs=0.02)
    assert serial["error"][:3] == [None] * 3
    assert "eye.fill" in serial[3]["error"]
    assert serial[3]["state_hash"] is None

    mark, tester = tmp_path / "killed", os.getpid()

    def kill_the_worker_once(world):
        if world.scene()["eye"]["fill"] == 0.75 and not mark.exists() and os.getppid() != tester:
            mark.touch()
            os.kill(os.getppid(), signal.SIGKILL)
        return final_metrics(world)

    local = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        assert cruor.sweep(EYE, FILLS, dask=cluster) == serial
        with Client(cluster) as client:
            assert cruor.sweep(EYE, FILLS, dask=client, measure=kill_the_worker_once) == serial
    assert mark.exists()


def test_a_case_that_fails_in_any_way_is_a_row_with_its_error():
    def measure(world):
        seed = world.scene()["seed"]
        print("a measure may print")
        if seed == 1:
            os.kill(os.getpid(), signal.SIGKILL)
        if seed == 2:
            os._exit(3)
        return {"half": np.float32(0.5), "none": np.nan, "inverse": 1 / (seed - 3)}

    table = cruor.sweep({"spacing": "1 mm"}, {"seed": np.arange(1, 5)}, measure=measure)
    assert "signal 9" in table[0]["error"]
    assert "status 3" in table[1]["error"]
    assert table[2]["error"].startswith("ZeroDivisionError")
    assert table[3] == {"seed": 4, "error": None, "half": 0.5, "none": None, "inverse": 1}
    hung = cruor.sweep({"spacing": "1 mm"}, [{}], measure=lambda _: time.sleep(999), timeout=0.1)
    assert hung["error"] == ["it did not end within 0.1 s"]
    with pytest.raises(KeyError, match="every case failed"):
        hung.select("half")


def test_a_sweep_resumes_only_from_the_very_same_cases(tmp_path):
    mesh, scene, journal = (tmp_path / name for name in ("a.obj", "a.json", "journal"))
    mesh.write_text("v 0 0 0\nv 0.01 0 0\nv 0 0 0.01\nf 1 2 3\n")
    solid = {"name": "sheet", "shape": {"mesh": {"file": "a.obj"}}}
    scene.write_text(json.dumps({"spacing": "1 mm", "solids": [solid]}))

    def run(*seeds):
        table = cruor.sweep(scene, {"seed": seeds}, measure=identify, journal=journal)
        return table["process"]

    def identify(world):
        return {"process": os.getpid()}

    first, second = run(1, 2)
    assert run(2, 1) == [second, first]
    journal.write_bytes(journal.read_bytes()[:-5])
    resumed = run(1, 2)
    assert len({first, second} & set(resumed)) == 1
    assert run(1, 2) == resumed
    mesh.write_text(mesh.read_text().replace("0.01", "0.02"))
    assert run(1)[0] not in resumed

    with pytest.raises(cruor.InputError, match="not the journal"):
        cruor.sweep(scene, [{}], journal=mesh)
    assert mesh.read_text().endswith("f 1 2 3\n")


def test_ctrl_c_ends_the_cases_and_keeps_what_is_done(python, tmp_path):
    code = """
import os, pathlib, signal, time, cruor
def measure(world):
    if world.scene()["seed"] == 2:
        pathlib.Path("pid").write_text(str(os.getpid()))
        while "case" not in pathlib.Path("journal").read_text():
            time.sleep(0.01)
        os.kill(os.getppid(), signal.SIGINT)
        time.sleep(999)
    return {}
cruor.sweep({"spacing": "1 mm"}, {"seed": [1, 2]}, measure=measure, journal="journal")
"""
    assert "KeyboardInterrupt" in python("-c", code, status=-signal.SIGINT).stderr
    assert len((tmp_path / "journal").read_text().splitlines()) == 2
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_text_in_a_csv_stays_text(tmp_path):
    row = {"=name": "=1+1", "offset": "-5 mm", "number": -5.5, "list": [1, "a"], "none": None}
    cruor.Table([row]).to_csv(tmp_path / "table.csv")
    with (tmp_path / "table.csv").open(newline="") as stream:
        assert list(csv.reader(stream)) == [
            ["'=name", "offset", "number", "list", "none"],
            ["'=1+1", "'-5 mm", "-5.5", '[1, "a"]', ""],
        ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"parameters": {"eye.fill": "80 %"}}, "needs a list"),
        ({"parameters": {"eye.fill": []}}, "no case"),
        ({"parameters": ["eye.fill"]}, "must map"),
        ({"scene": "missing.json"}, "no such"),
        ({"workers": 0}, "workers"),
        ({"dask": "a cluster"}, "dask"),
        ({"backend": "gpu"}, "back end"),
    ],
)
def test_a_sweep_that_makes_no_sense_is_refused(arguments, message):
    with pytest.raises(cruor.InputError, match=message):
        cruor.sweep(**{"scene": EYE, "parameters": FILLS, **arguments})
