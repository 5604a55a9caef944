"""The C# package under Mono, against the library in the build folder."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
BUILD = Path(os.environ.get("CRUOR", ROOT / "build/release/cruor")).resolve().parent
PACKAGE = ROOT / "bindings/csharp"
RUNTIME = sorted((PACKAGE / "Runtime").rglob("*.cs"))
CHECKS = re.findall(r"public static void (\w+)\(\)", (HERE / "Checks.cs").read_text())
SCENE = ROOT / "examples/suction_and_cautery.json"


def output_of(*command, **options):
    environment = {**os.environ, "LD_LIBRARY_PATH": str(BUILD)}
    result = subprocess.run(
        command, env=environment, text=True, capture_output=True, timeout=300, **options
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def compiled(folder, *arguments):
    program = folder / "program.exe"
    output_of("mcs", "-unsafe", "-warnaserror", f"-out:{program}", *arguments, *RUNTIME)
    return lambda *words: output_of("mono", program, *words, cwd=folder)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    sources = [HERE / f"{name}.cs" for name in ("Program", "Checks", "EveryField")]
    return compiled(tmp_path_factory.mktemp("csharp"), *sources)


@pytest.mark.parametrize("name", CHECKS)
def test_check(program, name):
    program(name)


def test_structs_and_constants_are_laid_out_as_in_c(program):
    claims = program("layout").splitlines()
    source = "#include <cruor/cruor.h>\n"
    source += "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
    output_of("cc", "-fsyntax-only", f"-I{ROOT / 'include'}", "-xc", "-", input=source)

    headers = "".join(file.read_text() for file in (ROOT / "include/cruor").glob("*.h"))
    structs = re.findall(r"typedef struct (\w+) \{", headers)
    constants = re.findall(
        r"CRUOR_\w+", "".join(re.findall(r"^enum \{.*?\}", headers, re.M | re.S))
    )
    claimed = {claim.split()[0] for claim in claims}
    assert {f"sizeof({name})" for name in structs} | set(constants) <= claimed


def test_every_field_is_converted(program):
    def rounded(text):
        def number(digits):
            return float(f"{float(digits):.6g}")

        return json.loads(text, parse_float=number, parse_int=number)

    read = program("read", ROOT / "tests/capi/every_field.json")
    assert rounded(program("built")) == rounded(read)


def test_it_gives_the_hash_of_the_command_line(program, tmp_path):
    edits = ["spacing=2mm", "duration=0.95"]
    options = [f"--set={edit}" for edit in edits]
    output_of(BUILD / "cruor", "run", SCENE, "--write=none", "--out", tmp_path, *options)
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert summary["volume_ml"]["blood"]["suctioned"] > 0
    assert program("run", SCENE, *edits).split()[0] == summary["state_hash"]


def test_the_example_bleeds_onto_its_tissue(tmp_path):
    said = compiled(tmp_path, ROOT / "examples/embed/BreathingTissue.cs")()
    millilitres, millinewtons, triangles = map(float, re.findall(r"[\d.]+", said))
    assert millilitres == pytest.approx(20 / 60, rel=0.2)
    assert millinewtons == pytest.approx(0.5 * millilitres * 1.06 * 9.81, rel=0.3)
    assert triangles > 0


def test_the_sample_draws_blood_in_a_mock_of_unity(tmp_path):
    (sample,) = json.loads((PACKAGE / "package.json").read_text())["samples"]
    sources = [HERE / "UnityMock.cs", *(PACKAGE / sample["path"]).glob("*.cs")]
    said = compiled(tmp_path, "-define:UNITY_5_3_OR_NEWER", *sources)(SCENE)
    vertices, normals, indices = map(int, said.split())
    assert indices > vertices == normals > 0
