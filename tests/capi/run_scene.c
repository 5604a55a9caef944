// Steps a scene as `cruor run` does, on one thread. Prints its hash, and the processor time of
// that.

#include <cruor/cruor.h>
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

int main(int count, char** arguments) {
  cruor_execution execution = cruor_execution_default();
  execution.threads = 1;
  cruor_world* world;
  cruor_info info;
  uint64_t hash;
  if (count < 2) return 2;
  cruor_status status = cruor_world_load(arguments[1], (const char* const*)arguments + 2,
                                         (size_t)count - 2, &execution, &world);
  const clock_t start = clock();
  while (!status && !(status = cruor_world_read_info(world, &info)) && info.time < info.duration)
    status = cruor_world_step_frame(world);
  const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
  if (status || cruor_world_read_hash(world, &hash)) {
    fprintf(stderr, "%s\n", cruor_last_error());
    return 1;
  }
  printf("%016" PRIx64 " %f\n", hash, seconds);
  return cruor_world_destroy(world);
}
