/// Bytes on their way between the program and a worker. A module may have scribbled on its
/// worker's memory, so the reader trusts no count.
#ifndef HARNESS_MEASURE_BYTES_H
#define HARNESS_MEASURE_BYTES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *data; ///< From malloc().
    size_t size, capacity;
} hm_bytes;

/// What is left to read.
typedef struct {
    const char *data;
    size_t size;
} hm_cursor;

/// Adds items, padded so that whatever follows is aligned for a double.
void hm_bytes_put(hm_bytes *bytes, const void *items, size_t count, size_t size);

/// The next items, where they lie; NULL if there are not that many.
const void *hm_cursor_take(hm_cursor *cursor, size_t count, size_t size);

#define HM_TAKE(cursor, type, count) ((const type *)hm_cursor_take(cursor, count, sizeof(type)))

#endif
