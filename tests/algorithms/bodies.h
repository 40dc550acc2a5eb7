/// Seeded bodies of the kinds that break geometry code, at ordinary and extreme scales.
#ifndef TESTS_ALGORITHMS_BODIES_H
#define TESTS_ALGORITHMS_BODIES_H

#include "common/memory.h"
#include "common/random.h"
#include "tests/support/check.h"

#include <hullmark/vector.h>

/// Free `data`. It is an exact fit on the heap, so that a sanitizer sees any read past the end.
typedef struct {
    hm_vec3 *data;
    size_t count;
    char name[96]; ///< The arguments that make it again.
} cloud;

static inline hm_points points_of(const cloud *body) {
    return (hm_points){body->data, body->count};
}

/// Where a body about 1 across is put.
typedef struct {
    double size;
    hm_vec3 offset;
} placement;

enum { KINDS = 22, PLACEMENTS = 5 };

/// Ordinary, tiny, huge, on a survey's grid, and a little off the origin.
extern const placement placements[PLACEMENTS];

/// The number, below KINDS, of a kind such as "tilted plane".
size_t kind_named(const char *name);

/// The seed also picks the placement: seed % PLACEMENTS.
cloud hard_body(size_t kind, size_t count, uint32_t seed);

/// Checks a body of every kind with `count` points, for each of seeds(1).
void for_each_kind(size_t count, void (*check)(const cloud *body));

/// How many seeds to try: `usual`, times HULLMARK_TEST_EFFORT if that is set for a longer search.
uint32_t seeds(uint32_t usual);

cloud copy_of(hm_points points);

/// A corner, from 0 to 7, of the box with these half extents around the origin.
hm_vec3 box_corner(hm_vec3 half, size_t corner);

#define assert_near_point(actual, expected, tolerance)                                             \
    assert_near(hm_length(hm_sub(actual, expected)), 0, tolerance)

#endif
