/// Files of any size for timing the readers. Each holds a body that can be worked out again from
/// its indices, so checking it takes no memory.
#ifndef TESTS_SPEED_SAMPLES_H
#define TESTS_SPEED_SAMPLES_H

#include <hullmark/core.h>

#include <stdio.h>

typedef struct sample sample;

struct sample {
    const char *name; ///< Of its file.
    void (*write)(const sample *self, size_t point_count, FILE *stream);
    enum { SIX_DECIMALS, SEVENTEEN_DIGITS, FLOAT32, FLOAT64, MILLIMETRES } precision;
    bool is_mesh;
};

/// Ends at one with no name.
extern const sample samples[];

static inline bool sample_is_text(const sample *self) {
    return self->precision == SIX_DECIMALS || self->precision == SEVENTEEN_DIGITS;
}

/// Scattered within 100 of the origin, and exactly what the file holds.
hm_vec3 sample_point(const sample *self, size_t index);

/// A mesh is a grid, with about two triangles for each point.
size_t sample_triangle_count(const sample *self, size_t point_count);

hm_triangle sample_triangle(size_t index);

/// A mesh of fewer points would have no triangles, or leave points out of them.
enum { SAMPLE_LEAST_POINTS = 1000 };

#endif
