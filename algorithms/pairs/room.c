#include "algorithms/pairs/room.h"

#include <stdlib.h>

void *hm_room_fit(hm_room *room, size_t size) {
    if (size > room->size) {
        free(room->data);
        size = (size + size / 8 + 63) / 64 * 64;
        room->data = aligned_alloc(64, size);
        room->size = room->data ? size : 0;
    }
    return room->data;
}

hm_status hm_room_prepare(hm_call *call, const hm_aabb *boxes, size_t count, void **state) {
    (void)call, (void)boxes, (void)count;
    *state = calloc(1, sizeof(hm_room));
    return *state ? HM_OK : HM_NO_MEMORY;
}

void hm_room_release(void *state) {
    hm_room *room = state;
    free(room->data);
    free(room);
}
