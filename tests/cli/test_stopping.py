"""Whatever stops a run or stands in its way, the folder holds whole files from one run."""

import ctypes
import resource
import signal

import meshio
import pytest


def assert_whole_frames(cruor):
    frames = [*cruor.out.glob("particles/*"), *cruor.out.glob("vtk/*.vtu")]
    assert frames
    for frame in frames:
        assert len(meshio.read(frame).points) > 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_signal_leaves_whole_files_and_a_summary(cruor, pool, number):
    process = cruor.start_long_run(pool)
    process.send_signal(number)
    assert process.wait(60) == 1
    summary = cruor.summary()
    assert (summary["status"], summary["interrupted"]) == ("interrupted", True)
    assert cruor.metrics()[-1]["time_s"] <= summary["simulated_s"] + 1e-9 < 600
    assert len(cruor.metrics()) == len(list(cruor.out.glob("particles/*")))
    assert (cruor.out / "vtk/run.pvd").exists()
    assert_whole_frames(cruor)


def test_killed_run_is_replaced_with_its_stale_frames(cruor, pool):
    process = cruor.start_long_run(pool)
    process.kill()
    process.wait()
    assert_whole_frames(cruor)
    (cruor.out / "notes.txt").write_text("mine")
    cruor.run(pool, "--set", "duration=0.01", write="particles")
    always = {".cruor-manifest", "scene.json", "summary.json", "metrics.csv"}
    assert set(cruor.files()) == {*always, "notes.txt", "particles/00000.ply"}


def test_failed_write_is_reported_and_leaves_the_summary(cruor, pool):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    result = cruor.run(pool, status=1, preexec_fn=limit_file_size)
    assert "liquid_00000.vtu: File too large" in result.stderr
    assert cruor.summary()["status"] == "failed"
    assert "File too large" in cruor.summary()["error"]
    assert len(cruor.metrics()) == 1
    assert [name for name in cruor.files() if "vtu" in name or "partial" in name] == []


def test_second_run_in_a_busy_folder_is_refused(cruor, pool):
    cruor.start_long_run(pool)
    assert "another run" in cruor.run(pool, status=2).stderr


@pytest.mark.parametrize("name", ["metrics.csv", "movie.mp4", "particles/00099.ply"])
def test_edited_or_foreign_file_is_refused(cruor, pool, name):
    cruor.run(pool)
    (cruor.out / name).write_text("mine")
    before = cruor.files()
    assert name in cruor.run(pool, status=2).stderr
    assert cruor.files() == before


def test_run_never_overwrites_its_own_scene(cruor, pool):
    cruor.run(pool)
    before = cruor.files()
    options = ["--out", cruor.out, "--write", "none"]
    assert "own scene" in cruor("run", "out/pool/scene.json", *options, status=2).stderr
    assert cruor.files() == before


@pytest.mark.parametrize("name", [".", "vtk", ".cruor-manifest"])
def test_unwritable_folder_is_refused_and_keeps_the_earlier_run(cruor, pool, name):
    def heed_permissions_even_as_root():
        drop_capability, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_capability, override_permissions)

    cruor.run(pool)
    before = cruor.files()
    (cruor.out / name).chmod(0o555)
    message = cruor.run(pool, status=2, preexec_fn=heed_permissions_even_as_root).stderr
    assert "Permission denied; change its permissions" in message
    assert cruor.files() == before
