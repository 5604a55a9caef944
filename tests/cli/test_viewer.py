"""The viewer in a real window, under a display of its own, with xdotool for a user."""

import json
import math
import os
import re
import signal
import subprocess
import time
from collections import namedtuple

import numpy as np
import pytest
from conftest import PROGRAM, ROOT

DISH = ROOT / "tests/live/dish.json"
WIDTH, HEIGHT = 1280, 720
PATIENCE = 120  # s, after which a viewer counts as hung

Vitals = namedtuple("Vitals", "time loss field paused")


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


class Viewer:
    def __init__(self, cruor, display, *arguments):
        self.environment = {**os.environ, "DISPLAY": display}
        command = [PROGRAM, "view", DISH, "--out", "shots", *arguments]
        self.process = subprocess.Popen(command, cwd=cruor.folder, env=self.environment)
        cruor.started.append(self.process)
        self.shots = cruor.folder / "shots"
        self.window = self.wait_for(lambda: self.do("search", "--name", "^Cruor: ")).strip()
        self.do("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.process.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.03)
        return result

    def vitals(self):
        title = self.do("getwindowname", self.window)
        return Vitals(*map(float, re.findall(r"\d+\.\d+", title)), "paused" in title)

    def until(self, holds):
        return self.wait_for(lambda: holds(now := self.vitals()) and now)

    def after(self, seconds):
        """Return the vitals once this much more has been simulated."""
        end = self.vitals().time + seconds
        return self.until(lambda now: now.time >= end)

    def point_at(self, x, y):
        """The scene's camera looks down from 100 mm; x and y are in mm."""
        offset = x / (100 - y) / math.tan(math.radians(15)) * HEIGHT / 2
        self.do("mousemove", round(WIDTH / 2 + offset), HEIGHT // 2)

    def screenshot(self):
        earlier = set(self.shots.glob("*.png"))
        self.do("key", "F12")
        [file] = self.wait_for(lambda: set(self.shots.glob("*.png")) - earlier)
        command = ["ffmpeg", "-v", "error", "-i", file, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
        pixels = np.frombuffer(subprocess.check_output(command), np.uint8)
        return pixels.reshape(HEIGHT, WIDTH, 3).astype(float)


def heading(file):
    return json.loads(file.read_text().splitlines()[0])


def test_suction_clears_the_field_cautery_stops_the_bleed_and_it_replays(cruor, display):
    viewer = Viewer(cruor, display, "--record", "take.jsonl", "--set", "seed=3")
    start = viewer.after(0.1)
    assert start.field > 1.5
    assert start.loss > 0

    viewer.point_at(0, 0)
    viewer.do("key", 1, "mousedown", 1)
    cleared = viewer.until(lambda now: now.field < 0.6 or now.time > start.time + 5)
    assert cleared.field < 0.6
    assert cleared.loss > start.loss

    viewer.point_at(20, 10)
    viewer.do("mouseup", 1, "key", 2, "mousedown", 1)
    viewer.after(1.5)
    viewer.do("mouseup", 1, "key", 0)
    assert viewer.after(0.1).loss == viewer.after(0.4).loss

    viewer.do("key", "ctrl+q")
    assert viewer.process.wait(PATIENCE) == 0
    options = ["--replay", "take.jsonl", "--out", cruor.out, "--write", "surface", "--threads", "1"]
    assert "the same bits" in cruor("run", DISH, *options).stdout
    assert cruor.summary()["state_hash"] == heading(cruor.folder / "take.jsonl")["state_hash"]
    assert cruor.summary()["volume_ml"]["blood"]["suctioned"] > 0.9


def test_step_views_screenshots_reset_and_interrupt(cruor, display):
    viewer = Viewer(cruor, display, "--record", "take.jsonl", "--paused")
    assert viewer.vitals() == (0, 0, pytest.approx(1.5, abs=0.01), True)
    field = np.s_[200:520, 480:800]
    surface = viewer.screenshot()[field]
    red, green, _ = surface.mean(axis=(0, 1))
    assert red > 2 * green > 0

    def changes_from(picture):
        return viewer.wait_for(lambda: abs(viewer.screenshot()[field] - picture).mean() > 5)

    viewer.do("key", "v")
    assert changes_from(surface)
    particles = viewer.screenshot()[field]
    viewer.do("mousemove", 640, 360, "click", "--repeat", 4, 4)
    assert changes_from(particles)

    viewer.do("key", 1, "Right", "Right", "Right")
    assert viewer.until(lambda now: now.time >= 0.05 and now.paused).time == 0.05
    viewer.do("key", "r")
    viewer.until(lambda now: now.time == 0)
    viewer.do("key", "space")
    viewer.until(lambda now: now.time > 0.1)
    viewer.process.send_signal(signal.SIGINT)
    assert viewer.process.wait(PATIENCE) == 0
    assert heading(cruor.folder / "take-001.jsonl")["ticks"] == 3
    assert heading(cruor.folder / "take.jsonl")["ticks"] > 6


def test_no_display_is_refused_with_the_remedy(cruor):
    blind = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    result = cruor("view", DISH, "--record", "take.jsonl", status=2, env=blind)
    assert "needs a display" in result.stderr
    assert "xvfb-run" in result.stderr
    assert list(cruor.folder.iterdir()) == []


def test_bad_recording_is_refused_before_anything_is_written(cruor, pool):
    assert "not a recording" in cruor.run(pool, "--replay", "pool.json", status=2).stderr
    assert "take.jsonl" in cruor.run(pool, "--replay", "take.jsonl", status=2).stderr
    assert not cruor.out.exists()
