#include "harness/runs/request.h"

#include "common/memory.h"
#include "common/text.h"

#include <string.h>

static json_t *absolute(const char *path) {
    char *resolved = path ? realpath(path, NULL) : NULL;
    json_t *text = hm_json_text(resolved ? resolved : path);
    free(resolved);
    return text;
}

static json_t *record_words(hm_words list, json_t *(*convert)(const char *)) {
    json_t *array = json_array();
    for (size_t i = 0; i < list.count; i++)
        json_array_append_new(array, convert(list.words[i]));
    return array;
}

json_t *hm_request_record(const hm_request *request) {
    return json_pack("{so so so so so so so si ss so}", "folder",
                     absolute(request->folder ? request->folder : "."), "suite_folder",
                     absolute(request->suite.folder), "task", hm_json_text(request->task),
                     "modules", record_words(request->modules, hm_json_text), "inputs",
                     record_words(request->inputs, hm_json_text), "sets",
                     record_words(request->sets, hm_json_text), "plugins",
                     record_words(request->plugins, absolute), "threads", request->threads,
                     "geometry", hm_geometry_name(request->reading.geometry), "columns",
                     hm_json_text(request->reading.columns));
}

static hm_words recall_words(const json_t *record, const char *key) {
    hm_words list = {0};
    const json_t *array = json_object_get(record, key);
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            *HM_APPEND(list.words, list.count) =
                (char *)json_string_value(json_array_get(array, i));
    return list;
}

hm_status hm_request_recall(const json_t *run, hm_request *request, hm_error *error) {
    const json_t *record = json_object_get(run, "request");
    *request = (hm_request){
        .task = json_string_value(json_object_get(record, "task")),
        .modules = recall_words(record, "modules"),
        .inputs = recall_words(record, "inputs"),
        .sets = recall_words(record, "sets"),
        .plugins = recall_words(record, "plugins"),
        .folder = json_string_value(json_object_get(record, "folder")),
        .seed = (uint32_t)json_integer_value(json_object_get(run, "seed")),
        .threads = (int)json_integer_value(json_object_get(record, "threads")),
    };
    if (!json_is_string(json_object_get(run, "suite")))
        return HM_OK;
    request->suite = (hm_suite){hm_copy_text(hm_json_get_text(run, "suite_name")),
                                hm_copy_text(hm_json_get_text(record, "suite_folder")),
                                hm_copy_text(hm_json_get_text(run, "suite"))};
    return hm_suite_parse(&request->suite, error);
}

hm_reading hm_reading_settle(hm_reading given, const json_t *run) {
    const char *geometry = hm_json_get_text(json_object_get(run, "request"), "geometry");
    if (given.geometry == HM_UNSTATED_GEOMETRY && !strcmp(geometry, hm_geometry_name(HM_VISUAL)))
        given.geometry = HM_VISUAL;
    if (!given.columns)
        given.columns =
            json_string_value(json_object_get(json_object_get(run, "request"), "columns"));
    return given;
}

void hm_request_free(hm_request *request) {
    hm_suite_free(&request->suite);
    free(request->modules.words);
    free(request->inputs.words);
    free(request->sets.words);
    free(request->plugins.words);
    *request = (hm_request){0};
}
