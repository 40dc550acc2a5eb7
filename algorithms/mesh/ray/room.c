#include "algorithms/mesh/ray/room.h"

/// A square in the plane that covers all of it in the cube, and faces up.
static hm_convex_polygon sheet_in(const hm_divider *plane) {
    hm_vec3 up = plane->normal, middle = hm_scale(up, plane->offset);
    hm_vec3 across = fabs(up.x) < 0.5 ? (hm_vec3){1, 0, 0} : (hm_vec3){0, 1, 0};
    hm_vec3 u = hm_scale(hm_normalize(hm_cross(up, across)), 3), v = hm_cross(up, u);
    return (hm_convex_polygon){
        4, {hm_add(middle, u), hm_add(middle, v), hm_sub(middle, u), hm_sub(middle, v)}};
}

void hm_room_of_box(const hm_aabb *box, hm_room *room) {
    room->count = 6;
    for (int i = 0; i < 6; i++) {
        room->planes[i] = hm_box_side(box, i);
        room->walls[i] = sheet_in(&room->planes[i]);
    }
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < 6; j++)
            if (i != j)
                hm_polygon_clip(&room->walls[i], &room->planes[j], 0);
}

void hm_room_clip(const hm_room *room, hm_convex_polygon *polygon, double margin) {
    for (int i = 0; i < room->count; i++)
        hm_polygon_clip(polygon, &room->planes[i], margin);
}

void hm_room_cut(const hm_room *room, hm_divider plane, hm_room *part) {
    part->count = 0;
    for (int i = 0; i < room->count; i++) {
        part->planes[part->count] = room->planes[i];
        part->walls[part->count] = room->walls[i];
        hm_polygon_clip(&part->walls[part->count], &plane, 0);
        part->count += part->walls[part->count].count > 0;
    }
    if (part->count == HM_MOST_WALLS)
        return;
    part->planes[part->count] = plane;
    part->walls[part->count] = sheet_in(&plane);
    hm_room_clip(room, &part->walls[part->count++], 0);
}

double hm_room_area(const hm_room *room) {
    double area = 0;
    for (int i = 0; i < room->count; i++)
        area += hm_dot(hm_polygon_normal(&room->walls[i]), room->planes[i].normal) / 2;
    return area;
}

/// The new wall closes the part below, so its area is that of the other walls' shadow on it.
void hm_room_areas(const hm_room *room, double area, const hm_divider *plane, double areas[2]) {
    double below = 0, shadow = 0;
    for (int i = 0; i < room->count; i++) {
        hm_convex_polygon wall = room->walls[i];
        hm_polygon_clip(&wall, plane, 0);
        hm_vec3 normal = hm_polygon_normal(&wall);
        below += hm_dot(normal, room->planes[i].normal) / 2;
        shadow -= hm_dot(normal, plane->normal) / 2;
    }
    areas[0] = below + shadow;
    areas[1] = area - below + shadow;
}
