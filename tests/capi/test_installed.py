"""The installed package, as a program outside the checkout finds it."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("CRUOR", ROOT / "build/release/cruor")).resolve().parent


def output_of(*command, **options):
    result = subprocess.run(command, text=True, capture_output=True, timeout=300, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def numbers_in(text):
    return [float(number) for number in re.findall(r"\d[\d.]*", text)]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """It is moved once it is installed, so that nothing can depend on where it was."""
    folder = tmp_path_factory.mktemp("installed")
    output_of("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "prefix")


def built_with_pkg_config(prefix, source, program):
    (package,) = prefix.rglob("cruor.pc")
    flags = output_of("pkg-config", "--cflags", "--libs", package).split()
    strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    output_of("cc", *strict, source, *flags, f"-Wl,-rpath,{package.parents[1]}", "-o", program)
    return program


def test_a_c_program_finds_it_and_runs_a_wound_with_suction(prefix, tmp_path):
    example = prefix / "share/cruor/examples/embed"
    output_of("cmake", "-GNinja", "-S", example, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", tmp_path, "--target", "wound_and_suction")
    before, after = map(numbers_in, output_of(tmp_path / "wound_and_suction").splitlines())
    assert before[:3] == pytest.approx([0.5, 0, 0.5], abs=0.01)
    bled, sucked, left, triangles = after
    assert bled == pytest.approx(1, abs=0.01)
    assert sucked + left == pytest.approx(bled)
    assert sucked > left
    assert triangles > 0


def test_c_gives_the_hash_of_the_command_line(prefix, tmp_path):
    program = built_with_pkg_config(prefix, ROOT / "tests/capi/run_scene.c", tmp_path / "run")
    scene = prefix / "share/cruor/examples/suction_and_cautery.json"
    edits = ["spacing=2mm", "duration=0.95"]
    options = [f"--set={edit}" for edit in edits]
    output_of(
        prefix / "bin/cruor", "run", scene, "--write=none", "--out=out", *options, cwd=tmp_path
    )
    summary = json.loads((tmp_path / "out/summary.json").read_text())
    assert output_of(program, scene, *edits).split()[0] == summary["state_hash"]


def test_it_exports_what_its_headers_declare_and_nothing_else(prefix):
    (library,) = prefix.rglob("libcruor.so")
    exported = output_of("nm", "--dynamic", "--defined-only", "--just-symbols", library).split()
    headers = "".join(file.read_text() for file in (prefix / "include/cruor").glob("*.h"))
    assert set(exported) == set(re.findall(r"^CRUOR_API .*?(\w+)\(", headers, re.MULTILINE))


def test_the_haptic_example_feels_the_oil_within_its_limit():
    said = output_of(BUILD / "examples/embed/haptic_loop")
    simulated, triangles, ticks, _, newtons = numbers_in(said)
    assert min(simulated, triangles, ticks) > 0
    assert 0 < newtons <= 1
