#include "harness/measure/bytes.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

static size_t padded(size_t size) {
    return (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

void hm_bytes_put(hm_bytes *bytes, const void *items, size_t count, size_t size) {
    size_t length;
    if (__builtin_mul_overflow(count, size, &length) || length > (size_t)1 << 60)
        hm_out_of_memory();
    if (length == 0)
        return;
    size_t end = bytes->size + padded(length);
    if (end > bytes->capacity) {
        bytes->capacity = end + end / 2;
        bytes->data = realloc(bytes->data, bytes->capacity);
        if (!bytes->data)
            hm_out_of_memory();
    }
    memset(mempcpy(bytes->data + bytes->size, items, length), 0, padded(length) - length);
    bytes->size = end;
}

const void *hm_cursor_take(hm_cursor *cursor, size_t count, size_t size) {
    if (count > cursor->size / size || padded(count * size) > cursor->size)
        return NULL;
    const char *items = cursor->data;
    cursor->data += padded(count * size);
    cursor->size -= padded(count * size);
    return items;
}
