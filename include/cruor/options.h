// How a world runs, and what else a call may be told. Include <cruor/cruor.h>, and not this file.
// As with definitions, start each struct from its `_default` function.
#ifndef CRUOR_OPTIONS_H
#define CRUOR_OPTIONS_H

#include <cruor/definitions.h>

typedef int32_t cruor_backend;
enum { CRUOR_BACKEND_CPU, CRUOR_BACKEND_PLAIN, CRUOR_BACKEND_CUDA };

typedef int32_t cruor_severity;
enum { CRUOR_LOG_WARNING, CRUOR_LOG_ERROR };

typedef void (*cruor_job)(void* context, int32_t part);

/// The callbacks are given `user`, must return, and are not called once their world is destroyed.
typedef struct cruor_execution {
  cruor_backend backend;
  /// With `parallel_for`, how many jobs it runs at once. Otherwise, 0 means one for each core.
  int32_t threads;
  const char* instruction_set;  ///< optional, such as "avx2"; or else the best that there is
  void* user;

  /// Optional, in place of Cruor's threads. It calls job(context, part) once for each part in
  /// [0, parts), in any order and on any threads, and returns when all are done.
  void (*parallel_for)(void* user, int32_t parts, cruor_job job, void* context);

  /// Optional, in place of a new thread for each begun step. It has job(context, 0) called once, on
  /// any thread, and need not wait for that.
  void (*start)(void* user, cruor_job job, void* context);

  /// Optional. It hears warnings on the thread that steps, and each error on the thread whose call
  /// failed. Without it, Cruor prints nothing.
  void (*log)(void* user, cruor_severity severity, const char* message);

  uint64_t reserved[8];
} cruor_execution;

CRUOR_API cruor_execution cruor_execution_default(void);

typedef struct cruor_named_mesh {
  const char* name;
  cruor_mesh mesh;
} cruor_named_mesh;

/// Where the files are that some JSON text names.
typedef struct cruor_files {
  const char* directory;           ///< optional, or else the current one
  const cruor_named_mesh* meshes;  ///< which a mesh's "file" may name in place of a file
  size_t mesh_count;
  uint64_t reserved[8];
} cruor_files;

CRUOR_API cruor_files cruor_files_default(void);

typedef struct cruor_surface_options {
  double cube_size;     ///< spacings, from 0.125 to 1
  int32_t subdivision;  ///< the parts that each edge is cut into, from 1 to 4
  bool anisotropic;     ///< round kernels are quicker, but bumpy
  bool attributes;      ///< whether vertices have velocity, thickness, concentration and clot
  uint64_t reserved[8];
} cruor_surface_options;

CRUOR_API cruor_surface_options cruor_surface_options_default(void);

typedef struct cruor_haptic_options {
  double gain;         ///< no unit; the forces of a liquid are millinewtons
  double force_limit;  ///< N, after the gain; the torque is limited to this times 0.1 m
  uint64_t reserved[8];
} cruor_haptic_options;

CRUOR_API cruor_haptic_options cruor_haptic_options_default(void);

#endif
