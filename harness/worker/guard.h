/// Read-only memory for a module's inputs. A write to it is reported as such before the crash.
#ifndef HARNESS_WORKER_GUARD_H
#define HARNESS_WORKER_GUARD_H

#include "harness/measure/bytes.h"

/// Maps a whole file for the rest of the process's life, with every page already present.
hm_cursor hm_guard_map(int descriptor);

#endif
