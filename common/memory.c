#include "common/memory.h"

#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void hm_out_of_memory(void) {
    fputs("hullmark: out of memory; use smaller inputs, or fewer at a time\n", stderr);
    exit(3);
}

void *hm_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory)
        hm_out_of_memory();
    return memory;
}

void *hm_grow(void *array, size_t count, size_t size) {
    // The capacity is implied: it doubles whenever the count reaches a power of two.
    if ((count & (count - 1)) == 0)
        array = reallocarray(array, count ? 2 * count : 1, size);
    if (!array)
        hm_out_of_memory();
    memset((char *)array + count * size, 0, size);
    return array;
}

void *hm_with_huge_pages(void *block) {
    size_t size = malloc_usable_size(block);
    if (size >= (size_t)4 << 20) {
        // Advice on only a part of its mapping would split it, and realloc() would have to copy.
        size_t before = (uintptr_t)block % (size_t)getpagesize();
        madvise((char *)block - before, before + size, MADV_HUGEPAGE);
    }
    return block;
}
