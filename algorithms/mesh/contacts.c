#include <hullmark/mesh.h>

#include <stdlib.h>

hm_status hm_contact_list_add(hm_contact_list *contacts, hm_triangle_pair pair) {
    if (contacts->count == contacts->capacity) {
        size_t capacity = 2 * contacts->capacity + 64;
        hm_triangle_pair *pairs = realloc(contacts->pairs, capacity * sizeof *pairs);
        if (!pairs)
            return HM_NO_MEMORY;
        *contacts = (hm_contact_list){pairs, contacts->count, capacity};
    }
    contacts->pairs[contacts->count++] = pair;
    return HM_OK;
}
