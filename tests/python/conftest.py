import os
import subprocess
import sys

import numpy as np
import pytest


@pytest.fixture
def dish():
    """128 particles of blood in a tray that a wound fills, under a sucker and a cautery."""
    tray = {"box": {"min": "0 0 0 mm", "max": "8 20 8 mm"}}
    wound = {"on": "tray", "position": "0 6 4 mm", "diameter": "2 mm", "flow_rate": "0.2 mL/s"}
    camera = {"position": "4 40 20 mm", "target": "4 2 4 mm", "resolution": [32, 24]}
    return {
        "spacing": "1 mm",
        "duration": "0.11 s",
        "materials": {"blood": {"preset": "blood"}},
        "solids": [{"name": "tray", "hollow": True, "shape": tray}],
        "fluids": [{"material": "blood", "shape": tray, "volume": "0.128 mL"}],
        "sources": [{"name": "wound", "material": "blood", **wound}],
        "tools": [
            {"name": "sucker", "kind": "suction", "flow_rate": "0.4 mL/s", "position": "5 9 5 mm"},
            {"name": "bovie", "kind": "cautery", "power": "30 W", "position": "2 14 2 mm"},
        ],
        "probes": [{"name": "floor", "kind": "pressure", "position": "4 0 4 mm"}],
        "cameras": [{"name": "above", **camera}],
        "lights": [{"name": "lamp", "position": "4 80 4 mm", "resolution": [64, 64]}],
    }


@pytest.fixture
def square():
    """A level sheet, 40 mm across."""
    vertices = 0.02 * np.array([[-1, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1]])
    return {"vertices": vertices, "triangles": np.array([[0, 2, 1], [0, 3, 2]])}


@pytest.fixture
def python(tmp_path):
    """Runs a new interpreter that finds the same cruor, in the test's folder."""

    def run(*arguments, status=0):
        result = subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert result.returncode == status, result.stderr
        return result

    return run
