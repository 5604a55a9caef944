// A wound bleeds into a cavity. After a second, a sucker is brought in to clear the pool.
//
//     cc wound_and_suction.c $(pkg-config --cflags --libs cruor)

#include <cruor/cruor.h>
#include <stdio.h>
#include <stdlib.h>

static const double mm = 1e-3, ml = 1e-6, frame = 1.0 / 60;

static void check(cruor_status status) {
  if (status == CRUOR_OK) return;
  fprintf(stderr, "%s\n", cruor_last_error());
  exit(EXIT_FAILURE);
}

static cruor_world* open_cavity(void) {
  cruor_solid_def cavity = cruor_solid_def_default();
  cavity.name = "cavity";
  cavity.shape = cruor_shape_sphere((cruor_vec3){0, 15 * mm, 0}, 15 * mm);
  cavity.hollow = true;

  cruor_source_def wound = cruor_source_def_default();
  wound.name = "wound";
  wound.material = "blood";
  wound.on = "cavity";
  wound.position = (cruor_vec3){-10 * mm, 4 * mm, 0};
  wound.diameter = 3 * mm;
  wound.flow_rate = 0.5 * ml;

  cruor_world_def def = cruor_world_def_default();
  def.spacing = 1 * mm;
  def.solids = &cavity;
  def.solid_count = 1;
  def.sources = &wound;
  def.source_count = 1;

  cruor_world* world;
  check(cruor_world_create(&def, NULL, &world));
  return world;
}

static void run_and_report(cruor_world* world, int frames) {
  for (int k = 0; k < frames; ++k) check(cruor_world_step(world, frame));

  const cruor_ledger_row* blood;
  const cruor_surface* surface;
  size_t count;
  check(cruor_world_read_ledger(world, &blood, &count));
  check(cruor_world_read_surfaces(world, NULL, &surface, &count));
  const double particle = mm * mm * mm / ml;
  printf("bled %.3f mL, sucked up %.3f mL, left %.3f mL in %zu triangles\n",
         particle * (double)blood->emitted, particle * (double)blood->suctioned,
         particle * (double)blood->present, surface->triangle_count);
}

int main(void) {
  cruor_world* world = open_cavity();
  run_and_report(world, 60);

  cruor_tool_def def = cruor_tool_def_default();
  def.name = "sucker";
  def.kind = CRUOR_TOOL_SUCTION;
  def.position = (cruor_vec3){0, 12 * mm, 0};
  def.flow_rate = 2 * ml;
  cruor_handle sucker;
  check(cruor_world_add_tool(world, &def, &sucker));

  const cruor_pose in_the_pool = {{0, 1.5 * mm, 0}, {0, 0, 0, 1}};
  check(cruor_solid_move(world, sucker, &in_the_pool, 0.2));
  run_and_report(world, 60);

  check(cruor_world_destroy(world));
  return EXIT_SUCCESS;
}
