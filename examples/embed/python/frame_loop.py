"""A simulator's frame loop: a wound bleeds on a mesh that breathes, and suction chases it."""

import numpy as np

import cruor

FRAME = 1 / 60  # s

# A shallow bowl, 40 mm across, as a grid of 9 by 9 vertices.
x, z = (axis.ravel() for axis in np.meshgrid(*2 * [np.linspace(-0.02, 0.02, 9)]))
vertices = np.column_stack([x, 20 * (x**2 + z**2), z])
corners = np.arange(81).reshape(9, 9)[:-1, :-1].reshape(-1, 1)
triangles = (corners + np.array([0, 9, 1, 1, 9, 10])).reshape(-1, 3)

bowl = {"mesh": {"vertices": vertices, "triangles": triangles}}
wound = {"name": "cut", "vessel": "vein", "on": "tissue", "position": "-8 2 0 mm"}
world = cruor.World(
    {
        "spacing": "1 mm",
        "solids": [{"name": "tissue", "shape": bowl, "deformable": True}],
        "sources": [wound],
    }
)

for frame in range(1, 61):
    if frame == 20:
        sucker = {"name": "sucker", "kind": "suction", "flow_rate": "1 mL/s"}
        world.add(tools=[{**sucker, "position": "0 12 0 mm"}])
    if frame >= 20 and len(blood := world.particles()):
        tip = world.pose("sucker").position
        lowest = blood.position[blood.position[:, 1].argmin()]
        world.move("sucker", tip + 0.15 * (lowest + np.array([0, 8e-4, 0]) - tip), seconds=FRAME)
    breath = np.array([0, 0.001 * np.sin(2 * np.pi * frame * FRAME), 0])
    world.deform("tissue", vertices + breath, seconds=FRAME)
    world.advance(FRAME)

readings = world.readings()
print(f"bled {1e6 * readings.sources['cut']:.2f} mL")
print(f"suctioned {1e6 * readings.tools['sucker']:.2f} mL")
print(f"the surface has {len(world.surfaces()['blood'].triangles)} triangles")
