"""A run that is resumed, in a new process, ends as one that never stopped."""

import resource
import signal
import subprocess
import time

import pytest
from conftest import PROGRAM

CHECKPOINT = ("--checkpoint", "pool.snap")
RESUME = ("run", "--resume", "pool.snap")


@pytest.fixture(scope="module")
def operation(pool):
    tip = {"length": "20 mm", "diameter": "3 mm"}
    return {
        **pool,
        "duration": "2 s",
        "frame_rate": 10,
        "tools": [
            {"name": "sucker", "kind": "suction", "position": "4 9 4 mm", "flow_rate": 2e-6, **tip},
            {"name": "bovie", "kind": "cautery", "position": "15 1 15 mm", "power": "20 W", **tip},
        ],
    }


@pytest.fixture(scope="module")
def unbroken(make_cruor, operation):
    cruor = make_cruor()
    cruor.run(operation, write="particles,surface,vtk")
    assert cruor.summary()["volume_ml"]["blood"]["suctioned"] > 0.1
    return cruor


def assert_same_run(cruor, unbroken):
    assert cruor.summary()["state_hash"] == unbroken.summary()["state_hash"]
    files, expected = cruor.files(), unbroken.files()
    for name, contents in expected.items():
        if name not in {".cruor-manifest", "summary.json"} and not name.startswith("vtk/"):
            assert files[name] == contents, name
    assert files["vtk/liquid_00020.vtu"] == expected["vtk/liquid_00020.vtu"]
    assert files["vtk/run.pvd"].count(b'name="liquid"') == 21


def test_resumed_run_has_the_same_bits_and_files(cruor, operation, unbroken):
    cruor.run(operation, "--set", "duration=1s", *CHECKPOINT, write="particles,surface,vtk")
    (cruor.folder / "pool.json").unlink()
    cruor(*RESUME, "--set", "duration=2s", "--write", "particles,surface,vtk", "--threads", "1")
    assert_same_run(cruor, unbroken)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_stopped_run_is_resumed_by_the_same_command(cruor, operation, unbroken, number):
    command = ["run", cruor.save(operation), "--write", "particles,surface,vtk", *CHECKPOINT]
    every = ["--checkpoint-every", "0.3s"]
    process = subprocess.Popen([PROGRAM, *command, *every], cwd=cruor.folder)
    cruor.started.append(process)
    while not (cruor.out / "particles/00004.ply").exists():
        assert process.poll() is None
        time.sleep(0.002)
    process.send_signal(number)
    process.wait(60)
    cruor(*command, "--resume", "pool.snap")
    assert_same_run(cruor, unbroken)


def test_another_folder_gets_whole_tables_and_the_later_frames(cruor, pool):
    cruor.run(pool, *CHECKPOINT)
    before = cruor.files()
    cruor(*RESUME, "--set", "duration=0.2s", "--out", "later", "--write", "particles")
    assert cruor.files() == before
    assert len((cruor.folder / "later/metrics.csv").read_text().splitlines()) == 6
    frames = sorted(path.name for path in cruor.folder.glob("later/particles/*"))
    assert frames == ["00003.ply", "00004.ply"]


def test_earlier_movie_and_report_are_kept(cruor, pool):
    camera = {"name": "eye", "position": "10 60 60 mm", "target": "10 5 10 mm"}
    cruor.run({**pool, "cameras": [{**camera, "resolution": [32, 24]}]}, *CHECKPOINT, write=None)
    before = cruor.files()
    cruor(*RESUME, "--set", "duration=0.2s")
    after = cruor.files()
    assert all(after[name] == before[name] for name in ["movie.mp4", "report.html"])
    assert {"resumed/00003.mp4", "resumed/00003.html"} <= set(after)


def test_failed_checkpoint_leaves_the_earlier_one(cruor, pool):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    cruor.run(pool, *CHECKPOINT, write="none")
    earlier = (cruor.folder / "pool.snap").read_bytes()
    later = [*RESUME, *CHECKPOINT, "--set", "duration=0.2s", "--write", "none"]
    assert "pool.snap: File too large" in cruor(*later, status=1, preexec_fn=limit_file_size).stderr
    assert (cruor.folder / "pool.snap").read_bytes() == earlier
    assert [path.name for path in cruor.folder.glob("*snap*")] == ["pool.snap"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "--resume", "short.snap"], "short.snap: is cut short"),
        (["run", "--resume", "pool.json"], "pool.json: is not a Cruor snapshot"),
        (["run", "pool.json", "--checkpoint", "pool.json"], "would overwrite it"),
        ([*RESUME, "--set", "duration=0.05s"], "the checkpoint is at 0.1 s"),
        ([*RESUME, "--set", "spacing=1mm"], "spacing: cannot change"),
        ([*RESUME, "--set", "frame_rate=50"], "choose another folder"),
        (["run"], "needs a scene file"),
    ],
)
def test_refusal_changes_nothing(cruor, pool, arguments, message):
    cruor.run(pool, *CHECKPOINT)
    (cruor.folder / "short.snap").write_bytes((cruor.folder / "pool.snap").read_bytes()[:-100])
    before = cruor.files()
    assert message in cruor(*arguments, "--write", "none", status=2).stderr
    assert cruor.files() == before
