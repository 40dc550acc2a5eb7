#include "harness/oracle/slabs.h"

#include "common/memory.h"

#include <hullmark/vector.h>

#include <stdlib.h>

/// From B's first vertex to A's. Everything is taken from those, to keep the digits of far bodies.
static hm_vec3 offset_of(const hm_posed_hulls *hulls) {
    return hm_sub(hulls->a->mesh.vertices[0],
                  hm_pose_apply(hulls->pose, hulls->b->mesh.vertices[0]));
}

double hm_oracle_slab(const hm_posed_hulls *hulls, hm_vec3 normal) {
    const hm_oracle_hull *a = hulls->a, *b = hulls->b;
    hm_vec3 back = hm_unrotate(hulls->pose->rotation, hm_scale(normal, -1));
    return -hm_dot(normal, offset_of(hulls)) - hm_oracle_reach(a, a->mesh.vertices[0], normal) -
           hm_oracle_reach(b, b->mesh.vertices[0], back);
}

double hm_oracle_widest_slab(const hm_posed_hulls *hulls) {
    hm_points a = hm_oracle_vertices(hulls->a), b = hm_oracle_vertices(hulls->b);
    hm_vec3 *differences = hm_allocate(a.count * b.count, sizeof *differences);
    for (size_t j = 0; j < b.count; j++) {
        hm_vec3 on_b = hm_rotate(hulls->pose->rotation, hm_sub(b.data[j], b.data[0]));
        for (size_t i = 0; i < a.count; i++)
            differences[j * a.count + i] = hm_sub(hm_sub(a.data[i], a.data[0]), on_b);
    }
    hm_oracle_hull all = hm_oracle_hull_of((hm_points){differences, a.count * b.count});
    hm_vec3 contact = hm_scale(offset_of(hulls), -1);
    double distance = hm_oracle_surface_distance(&all, contact);
    bool overlap = hm_oracle_hull_holds(&all, contact, 0);
    hm_oracle_hull_free(&all);
    free(differences);
    return overlap ? -distance : distance;
}

double hm_oracle_wide_slab(const hm_posed_hulls *hulls) {
    enum { NORMALS = 256 };
    double widest = -INFINITY;
    for (int i = 0; i < NORMALS; i++) { // A Fibonacci spiral.
        double z = (2 * i + 1.0) / NORMALS - 1, r = sqrt(1 - z * z),
               turn = i * M_PI * (3 - sqrt(5));
        widest = fmax(widest, hm_oracle_slab(hulls, (hm_vec3){r * cos(turn), r * sin(turn), z}));
    }
    return widest;
}
