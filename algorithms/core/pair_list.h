#ifndef ALGORITHMS_CORE_PAIR_LIST_H
#define ALGORITHMS_CORE_PAIR_LIST_H

#include <hullmark/core.h>

/// Makes room for `more` pairs past the count.
hm_status hm_pair_list_reserve(hm_pair_list *list, size_t more);

#endif
