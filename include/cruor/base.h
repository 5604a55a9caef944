// What every part of the C interface uses. Include <cruor/cruor.h>, and not this file.
#ifndef CRUOR_BASE_H
#define CRUOR_BASE_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CRUOR_LINKAGE extern "C"
#else
#define CRUOR_LINKAGE extern
#endif

#if !defined(_WIN32)
#define CRUOR_API CRUOR_LINKAGE __attribute__((visibility("default")))
#elif defined(CRUOR_EXPORTS)
#define CRUOR_API CRUOR_LINKAGE __declspec(dllexport)
#else
#define CRUOR_API CRUOR_LINKAGE __declspec(dllimport)
#endif

typedef int32_t cruor_status;
enum {
  CRUOR_OK = 0,
  CRUOR_BAD_INPUT = 1,   ///< nothing has changed
  CRUOR_BAD_HANDLE = 2,  ///< null, stale, another world's or of the wrong kind; nothing has changed
  CRUOR_BUSY = 3,        ///< the world is stepping, or in another call; nothing has changed
  CRUOR_UNSTABLE = 4,    ///< a step failed; the world stands intact at the end of the one before
  CRUOR_OUT_OF_MEMORY = 5,
  CRUOR_FAILED = 6  ///< anything else, such as a file that cannot be written
};

/// What went wrong in the last call that failed on this thread. It is never null, and lasts until
/// the next one fails.
CRUOR_API const char* cruor_last_error(void);

/// The library's version, such as "0.1.0".
CRUOR_API const char* cruor_version(void);

/// Leaves out an optional number, as leaving out its key does in a scene file. A NaN is an error.
#define CRUOR_UNSET (-DBL_MAX)

/// The axes are right-handed, with y up. An optional vector is left out by three of CRUOR_UNSET.
typedef struct cruor_vec3 {
  double x, y, z;
} cruor_vec3;

typedef struct cruor_vec3f {
  float x, y, z;
} cruor_vec3f;

/// Of unit length. No rotation is {0, 0, 0, 1}.
typedef struct cruor_quaternion {
  double x, y, z, w;
} cruor_quaternion;

/// It takes a point p of a solid, as that was defined, to position + rotation (p - pivot).
typedef struct cruor_pose {
  cruor_vec3 position;        ///< m, of the pivot, which on a tool is by default the tip
  cruor_quaternion rotation;  ///< about the pivot, from how the solid was defined
} cruor_pose;

typedef struct cruor_wrench {
  cruor_vec3 force;   ///< N
  cruor_vec3 torque;  ///< N m, about the pivot
} cruor_wrench;

/// One entry of one world, for as long as that entry lasts. None is 0.
typedef uint64_t cruor_handle;

/// Wherever a solid is asked for, a tool or a tissue will do.
typedef int32_t cruor_kind;
enum {
  CRUOR_KIND_MATERIAL,
  CRUOR_KIND_SOLID,
  CRUOR_KIND_TOOL,
  CRUOR_KIND_TISSUE,
  CRUOR_KIND_SOURCE,
  CRUOR_KIND_DRAIN,
  CRUOR_KIND_PROBE,
  CRUOR_KIND_CAMERA,
  CRUOR_KIND_LIGHT
};

/// One simulation. Worlds share nothing, and each takes one call at a time.
typedef struct cruor_world cruor_world;

/// All that a world needs to go on. It never changes, so any number of threads may use it at once.
typedef struct cruor_snapshot cruor_snapshot;

/// Carries the force on one solid to one other thread. It may outlive its world.
typedef struct cruor_haptics cruor_haptics;

#endif
