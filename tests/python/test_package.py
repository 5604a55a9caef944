import ast
import re
import tomllib
from pathlib import Path

import pytest

import cruor
from cruor import _core
from cruor.scenes import EXAMPLES

ROOT = Path(__file__).parents[2]


def test_the_stub_has_each_native_function_with_its_count_of_arguments():
    stub = ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text())
    classes = [node for node in stub.body if isinstance(node, ast.ClassDef)]
    assert {node.name for node in classes} == {name for name in dir(_core) if name[0].isupper()}
    for node in classes:
        declared = {
            (method.name, len(method.args.posonlyargs + method.args.args))
            for method in node.body
            if isinstance(method, ast.FunctionDef)
        }
        native = {
            (name, len(re.findall(r"\bself\b|\barg\d*:", signature)))
            for name, member in vars(getattr(_core, node.name)).items()
            for signature, *_ in getattr(getattr(member, "fget", member), "__nb_signature__", [])
        }
        assert declared == native


def test_the_command_is_the_program_and_knows_its_examples(python):
    assert python("-m", "cruor", "--version").stdout == f"cruor {cruor.__version__}\n"
    folder = Path(python("-m", "cruor", "examples").stdout.strip())
    assert folder / "skin_cut.json" == cruor.example("skin_cut")
    assert "missing.json" in python("-m", "cruor", "check", "missing.json", status=2).stderr


def test_the_advice_on_a_failed_build_names_every_library():
    packages = re.search(r"build_packages=\(([^)]*)", (ROOT / "dev").read_text())[1].split()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    advice = project["tool"]["scikit-build"]["messages"]["after-failure"]
    for text in (advice, (ROOT / "docs/python.md").read_text()):
        assert {name for name in packages if name.endswith("-dev")} <= set(text.split())


def test_the_frame_loop_example_sucks_up_blood(python):
    printed = python(EXAMPLES / "embed/python/frame_loop.py").stdout
    bled, suctioned, triangles = map(float, re.findall(r"[\d.]+", printed))
    assert bled == pytest.approx(0.33, abs=0.05)
    assert 0.3 * bled < suctioned < bled
    assert triangles > 0


def test_the_sweep_example_writes_its_table(python, tmp_path):
    printed = python(EXAMPLES / "embed/python/eye_fills.py", "2 mm", "0.02 s").stdout
    shares = [float(line.split()[3]) for line in printed.splitlines()[1:]]
    assert shares[0] < shares[2]
    assert len((tmp_path / "eye_fills.csv").read_text().splitlines()) == 5
