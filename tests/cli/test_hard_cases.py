def test_a_blocked_source_is_named_once_and_in_the_summary(cruor, pool):
    tank = pool["fluids"][0]["shape"]
    full = {
        **pool,
        "solids": [{"name": "tank", "hollow": True, "shape": tank}],
        "sources": [{**pool["sources"][0], "on": "tank", "position": "10 0 10 mm"}],
    }
    assert cruor.run(full, write="none").stderr.count('"tap" is blocked') == 1
    blocked = cruor.summary()["blocked_sources"]["tap"]
    emitted = cruor.summary()["volume_ml"]["blood"]["emitted"]
    assert (blocked["cause"], blocked["is_blocked"]) == ("full", True)
    assert emitted < 0.02
    assert abs(emitted + blocked["withheld_ml"] - 0.2) < 0.008

    assert "blocked" not in cruor.run(pool, write="none").stderr
    assert cruor.summary()["blocked_sources"] == {}


def test_a_tank_is_meshed_and_drawn_as_it_empties_and_fills_again(cruor, pool):
    scene = {
        **pool,
        "drains": [{"name": "drain", "shape": pool["fluids"][0]["shape"]}],
        "sources": [{**pool["sources"][0], "start": "0.06 s"}],
        "cameras": [{"name": "small", "resolution": [64, 48]}],
    }
    cruor.run(scene, write="surface,frames")
    first, empty, last = (row["particles"] for row in cruor.metrics())
    assert (first, empty) == (500, 0)
    assert last > 0
    assert len(list((cruor.out / "frames").iterdir())) == 3


def test_a_random_scene_is_written_out_and_runs_the_same(cruor):
    row = cruor("validate", "--random", "1", "--seed", "82", "--write-scenes").stdout.splitlines()[
        1
    ]
    seed, _, _, particles, *_, result = row.split()
    assert (seed, result) == ("82", "pass")
    cruor("run", "out/validate/scenes/82.json", "--out", cruor.out, "--write", "none")
    assert cruor.metrics()[0]["particles"] == int(particles)
