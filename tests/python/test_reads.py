import gc

import numpy as np
import pytest

import cruor


@pytest.mark.parametrize("backend", ["cpu", "plain"])
def test_arrays_outlive_their_world_and_share_nothing_with_it(dish, backend):
    world = cruor.World(dish, backend=backend)
    world.advance(0.01)
    # These leave gaps in the back end's arrays.
    assert world.remove_liquid({"box": {"min": "0 0 0 mm", "max": "3 9 9 mm"}}) > 0
    host, device = world.particles(), world.device_particles()
    names = ("position", "velocity", "pressure", "id", "material")
    arrays = {name: np.from_dlpack(getattr(device, name)) for name in names}
    origin, before = device.origin, world.state_hash()
    assert device.id.__dlpack_device__() == (1, 0)
    world.particles().position[:] = 0
    np.from_dlpack(world.device_particles().position)[:] = 0
    assert world.state_hash() == before

    world.add(fluids=[{"material": "saline", "shape": dish["solids"][0]["shape"]}])
    del world, device
    gc.collect()
    arrays["position"] = origin + arrays["position"]
    for name in names:
        assert np.array_equal(arrays[name], getattr(host, name))


def test_an_empty_world_gives_empty_arrays():
    world = cruor.World({"spacing": "1 mm"})
    assert world.particles().position.shape == (0, 3)
    assert np.from_dlpack(world.device_particles().velocity).shape == (0, 3)
    assert world.surfaces() == {}


def test_a_surface_holds_its_liquid_and_the_tray_bears_its_weight(dish):
    world = cruor.World(dish, {"sources.wound.activation": 0})
    world.advance(0.1)
    world.readings()
    world.advance(0.1)
    weight = 128e-9 * 1060 * 9.81
    assert world.readings().from_liquid["tray"].force[1] == pytest.approx(-weight, rel=0.1)
    assert world.metrics()["tray_force_y_n"] == pytest.approx(-weight, rel=0.1)
    assert world.readings().probes["floor"] == pytest.approx(world.metrics()["floor_pa"])

    surface = world.surfaces()["blood"]
    a, b, c = surface.vertices[surface.triangles].transpose(1, 0, 2)
    assert np.vdot(a, np.cross(b, c)) / 6 == pytest.approx(surface.volume, rel=1e-3)
    assert surface.volume == pytest.approx(128e-9, rel=0.3)
    assert surface.clot.shape == surface.thickness.shape == surface.normals.shape[:1]


def test_stains_and_burns_are_each_solids_own(dish):
    world = cruor.World(dish)
    world.stains("tray")
    world.teleport("bovie", [0.0005, 0.014, 0.002])
    world.set_power("bovie", 60)
    world.advance(0.1)
    burns = world.burns("tray")
    assert len(burns.degree) > 0
    assert np.abs(burns.position - [0, 0.014, 0.002]).max() < 0.005
    assert world.stains("tray").position[:, 1].max() < 0.01
    assert world.stains("tray", film=True).weight.max() > 0
    assert world.stains("bovie").position.shape == world.burns("bovie").position.shape == (0, 3)


def test_a_picture_has_colour_depth_and_a_mask(dish):
    world = cruor.World(dish, {"cameras.above.depth": True, "cameras.above.mask": True})
    rgb, depth, mask = world.render()["above"]
    assert rgb.shape == (24, 32, 3)
    blood = mask == [None, *world.solids, *world.materials].index("blood")
    red, green, _ = rgb[blood].mean(axis=0)
    assert red > 1.5 * green
    assert depth[blood].mean() == pytest.approx(0.041, abs=0.003)


def test_an_eye_is_measured():
    breaks = [{"name": "top", "clock": 12, "distance": "17 mm"}]
    eye = cruor.World({"spacing": "2 mm", "eye": {"fill": 0.8, "breaks": breaks}}).readings().eye
    assert eye.fill == pytest.approx(0.8, abs=0.02)
    assert eye.pressure == pytest.approx(16 * 133.32, rel=1e-3)
    assert eye.breaks["top"].verdict == "covered"


def test_a_tissue_is_measured():
    slab = {"box": {"min": "0 0 0 mm", "max": "10 4 10 mm"}}
    tissue = {"name": "liver", "shape": slab, "fixed": slab, "element_size": "2 mm"}
    world = cruor.World({"spacing": "1 mm", "tissues": [tissue]})
    (left,) = world.readings().operation.tissue_left["liver"].values()
    assert left == pytest.approx(400e-9, rel=0.01)
    mesh = world.mesh("liver")
    assert mesh.cut.shape == mesh.region.shape == mesh.vertices.shape[:1]
    assert not mesh.cut.any()


def test_a_haptic_channel_resists_motion_and_outlives_its_world(dish):
    world = cruor.World(dish, {"tools.sucker.activation": 0, "tools.sucker.position": "4 1 4 mm"})
    channel, pose = world.haptics("sucker", gain=100), world.pose("sucker")
    world.advance(0.05)
    del world
    still, moving = channel.query(*pose), channel.query(*pose, velocity=[0.1, 0, 0])
    assert moving.force[0] < still.force[0]
    assert not channel.query([np.nan, 0, 0]).force.any()
