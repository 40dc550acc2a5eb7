#include "harness/commands/show.h"

enum { VALUE_COLUMN = 23, POINT_LENGTH = 3 };

static void show_value(const json_t *value, size_t longest) {
    if (json_is_number(value)) {
        printf("%.12g", json_number_value(value) + 0.0);
    } else if (json_is_string(value)) {
        fputs(json_string_value(value), stdout);
    } else if (!json_is_array(value)) {
        fputs(json_is_true(value) ? "yes" : "no", stdout);
    } else if (json_array_size(value) == 0) {
        fputs("none", stdout);
    } else if (json_array_size(value) > longest) {
        printf("%zu of them, which --json lists", json_array_size(value));
    } else {
        for (size_t i = 0; i < json_array_size(value); i++) {
            const json_t *item = json_array_get(value, i);
            if (i > 0)
                printf(json_is_array(item) ? "\n%*s" : "%*s",
                       json_is_array(item) ? VALUE_COLUMN : 2, "");
            show_value(item, longest);
        }
    }
}

void hm_show_field(const char *name, json_t *value, int indent, size_t longest) {
    if (!value || json_is_null(value))
        return;
    if (json_is_object(value)) {
        printf("%*s%s\n", indent, "", name);
        const char *key;
        json_t *member;
        json_object_foreach (value, key, member)
            hm_show_field(key, member, indent + 2, longest);
        return;
    }
    printf("%*s%-*s ", indent, "", VALUE_COLUMN - indent - 1, name);
    show_value(value, longest > POINT_LENGTH ? longest : POINT_LENGTH);
    putchar('\n');
}
