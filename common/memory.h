/// Allocation for the program's own bookkeeping, which ends the process with status 3 when memory
/// runs out. Arrays whose size a file dictates use malloc() and report HM_NO_MEMORY instead.
#ifndef COMMON_MEMORY_H
#define COMMON_MEMORY_H

#include <stddef.h>

#define HM_COUNT(array) (sizeof(array) / sizeof *(array))

/// `count` zeroed items.
__attribute__((returns_nonnull, malloc)) void *hm_allocate(size_t count, size_t size);

/// Returns the array with room for one more item, zeroed, after its first `count`. The array
/// must have begun as NULL and grown only by this call; `count` may have fallen in between.
__attribute__((returns_nonnull)) void *hm_grow(void *array, size_t count, size_t size);

/// Adds a zeroed item to a growing array, and gives its address.
#define HM_APPEND(array, count)                                                                    \
    ((array) = hm_grow(array, count, sizeof *(array)), &(array)[(count)++])

/// Asks for huge pages under a large block from malloc(), which spares most of the page faults of
/// filling it. Returns the block, which may be NULL.
void *hm_with_huge_pages(void *block);

_Noreturn void hm_out_of_memory(void);

#endif
