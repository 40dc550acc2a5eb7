#include "algorithms/mesh/ray/chamber.h"

/// A square in the plane that covers all of it in the cube, and faces up.
static hm_convex_polygon sheet_in(const hm_divider *plane) {
    hm_vec3 up = plane->normal, middle = hm_scale(up, plane->offset);
    hm_vec3 across = fabs(up.x) < 0.5 ? (hm_vec3){1, 0, 0} : (hm_vec3){0, 1, 0};
    hm_vec3 u = hm_scale(hm_normalize(hm_cross(up, across)), 3), v = hm_cross(up, u);
    return (hm_convex_polygon){
        4, {hm_add(middle, u), hm_add(middle, v), hm_sub(middle, u), hm_sub(middle, v)}};
}

void hm_chamber_of_box(const hm_aabb *box, hm_chamber *chamber) {
    chamber->count = 6;
    for (int i = 0; i < 6; i++) {
        chamber->planes[i] = hm_box_side(box, i);
        chamber->walls[i] = sheet_in(&chamber->planes[i]);
    }
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < 6; j++)
            if (i != j)
                hm_polygon_clip(&chamber->walls[i], &chamber->planes[j], 0);
}

void hm_chamber_clip(const hm_chamber *chamber, hm_convex_polygon *polygon, double margin) {
    for (int i = 0; i < chamber->count; i++)
        hm_polygon_clip(polygon, &chamber->planes[i], margin);
}

void hm_chamber_cut(const hm_chamber *chamber, hm_divider plane, hm_chamber *part) {
    part->count = 0;
    for (int i = 0; i < chamber->count; i++) {
        part->planes[part->count] = chamber->planes[i];
        part->walls[part->count] = chamber->walls[i];
        hm_polygon_clip(&part->walls[part->count], &plane, 0);
        part->count += part->walls[part->count].count > 0;
    }
    if (part->count == HM_MOST_WALLS)
        return;
    part->planes[part->count] = plane;
    part->walls[part->count] = sheet_in(&plane);
    hm_chamber_clip(chamber, &part->walls[part->count++], 0);
}

double hm_chamber_area(const hm_chamber *chamber) {
    double area = 0;
    for (int i = 0; i < chamber->count; i++)
        area += hm_dot(hm_polygon_normal(&chamber->walls[i]), chamber->planes[i].normal) / 2;
    return area;
}

/// The new wall closes the part below, so its area is that of the other walls' shadow on it.
void hm_chamber_areas(const hm_chamber *chamber, double area, const hm_divider *plane,
                      double areas[2]) {
    double below = 0, shadow = 0;
    for (int i = 0; i < chamber->count; i++) {
        hm_convex_polygon wall = chamber->walls[i];
        hm_polygon_clip(&wall, plane, 0);
        hm_vec3 normal = hm_polygon_normal(&wall);
        below += hm_dot(normal, chamber->planes[i].normal) / 2;
        shadow -= hm_dot(normal, plane->normal) / 2;
    }
    areas[0] = below + shadow;
    areas[1] = area - below + shadow;
}
