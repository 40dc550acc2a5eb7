/// Working memory that lasts from frame to frame.
#ifndef ALGORITHMS_PAIRS_ROOM_H
#define ALGORITHMS_PAIRS_ROOM_H

#include <hullmark/modules/pairs.h>

/// It starts at zero, only ever grows, and keeps nothing when it does. Free `data`.
typedef struct {
    void *data;
    size_t size;
} hm_room;

/// Gives at least `size` bytes, aligned for any vector, or NULL.
void *hm_room_fit(hm_room *room, size_t size);

// For a module whose whole state is one room.
hm_status hm_room_prepare(hm_call *call, const hm_aabb *boxes, size_t count, void **state);
void hm_room_release(void *state);

#endif
