/// What the build knows about itself. Meson fills it in, from build.c.in.
#ifndef HARNESS_RUNS_BUILD_H
#define HARNESS_RUNS_BUILD_H

typedef struct {
    const char *commit; ///< As `git describe --dirty` gives it; "none" outside git.
    const char *compiler, *flags, *hdf5;
} hm_build_facts;

extern const hm_build_facts hm_build;

#endif
