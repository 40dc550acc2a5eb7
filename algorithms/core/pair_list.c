#include "algorithms/core/pair_list.h"

#include <stdlib.h>

hm_status hm_pair_list_reserve(hm_pair_list *list, size_t more) {
    if (list->count + more <= list->capacity)
        return HM_OK;
    size_t capacity = list->count + list->count / 2 + more + 64;
    hm_pair *pairs = realloc(list->pairs, capacity * sizeof *pairs);
    if (!pairs)
        return HM_NO_MEMORY;
    *list = (hm_pair_list){pairs, list->count, capacity};
    return HM_OK;
}

hm_status hm_pair_list_add(hm_pair_list *list, hm_pair pair) {
    hm_status status = hm_pair_list_reserve(list, 1);
    if (status == HM_OK)
        list->pairs[list->count++] = pair;
    return status;
}
