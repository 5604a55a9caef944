"""Time Cruor's surface extraction beside splashsurf's. Run it with ./dev peer-surface."""

import argparse
import importlib
import importlib.metadata
import json
import os
import re
import subprocess
import tempfile
import timeit
from pathlib import Path

from peer import CASES, CRUOR, SPACING, cruor_scene

PEER = "pysplashsurf"


def time_peer(particles: Path) -> tuple[float, int]:
    """Return the best of five runs in ms, and the number of triangles."""
    points = importlib.import_module("meshio").read(particles).points.astype("float32")
    peer = importlib.import_module(PEER)

    def triangles() -> int:
        # Lengths are in particle radii: a support of two spacings, and cubes of half a spacing.
        result = peer.reconstruct_surface(
            points, particle_radius=SPACING / 2, smoothing_length=2, cube_size=1
        )
        return len(result.mesh.triangles)

    return 1e3 * min(timeit.repeat(triangles, number=1, repeat=5)), triangles()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    threads = parser.parse_args().threads
    os.environ["RAYON_NUM_THREADS"] = str(threads)

    print(f"Milliseconds to mesh a dam break after 1 s, on {threads} threads, with no files.")
    print(f"The peer is {PEER} {importlib.metadata.version(PEER)}.\n")
    print("case     peer  triangles  isotropic  ratio  anisotropic  ratio  triangles")
    for name, case in CASES.items():
        with tempfile.TemporaryDirectory() as scratch:
            scene = Path(scratch, "dam.json")
            scene.write_text(json.dumps({**cruor_scene(case, 1), "frame_rate": 1}))
            shared = [str(scene), f"--threads={threads}"]
            run = [str(CRUOR), "run", *shared, "--write=particles", f"--out={scratch}/out"]
            subprocess.run(run, check=True, stdout=subprocess.DEVNULL)
            bench = subprocess.check_output([str(CRUOR), "bench", *shared], text=True)
            peer, theirs = time_peer(Path(scratch, "out/particles/00001.ply"))
        line = next(line for line in bench.splitlines() if "surface:" in line)
        ours, _, anisotropic, isotropic = map(float, re.findall(r"\d[\d.e+]*", line))
        print(
            f"{name:6}{peer:7.1f}{theirs:11}{isotropic:11.1f}{peer / isotropic:7.1f}"
            f"{anisotropic:13.1f}{peer / anisotropic:7.1f}{ours:11.0f}"
        )


if __name__ == "__main__":
    main()
