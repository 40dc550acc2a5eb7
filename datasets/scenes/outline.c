#include "datasets/scenes/outline.h"

#include "common/memory.h"

#include <stdlib.h>

enum { UNSEEN = 0, BEING_COUNTED = -1 };

/// Notes in `instances` how many nodes this one stands for, itself included.
static hm_status count_instances(const hm_outline *outline, size_t index, int depth, int *instances,
                                 hm_error *error) {
    if (instances[index] == BEING_COUNTED)
        return HM_FAIL(error, HM_INVALID, "a node holds itself; export it again");
    if (instances[index] != UNSEEN)
        return HM_OK;
    if (depth > HM_DEEPEST_NODE)
        return HM_FAIL_NESTING(error);
    instances[index] = BEING_COUNTED;
    const hm_outline_node *node = &outline->nodes[index];
    int total = 1;
    for (size_t i = 0; i < node->child_count; i++) {
        HM_TRY(count_instances(outline, node->children[i], depth + 1, instances, error));
        total += instances[node->children[i]];
        if (total > HM_MOST_INSTANCES)
            return HM_FAIL(error, HM_INVALID,
                           "its nodes stand for more than %d instances; export a part of it",
                           HM_MOST_INSTANCES);
    }
    instances[index] = total;
    return HM_OK;
}

hm_status hm_outline_check(const hm_outline *outline, hm_error *error) {
    if (outline->count == 0)
        return HM_OK;
    int *instances = hm_allocate(outline->count, sizeof *instances);
    hm_status status = count_instances(outline, outline->root, 0, instances, error);
    free(instances);
    return status;
}

void hm_outline_free(hm_outline *outline) {
    for (size_t i = 0; i < outline->count; i++)
        free(outline->nodes[i].children);
    free(outline->nodes);
    *outline = (hm_outline){0};
}
