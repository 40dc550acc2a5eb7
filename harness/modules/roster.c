#include "harness/modules/roster.h"

#include "common/files.h"
#include "common/memory.h"
#include "common/text.h"
#include "harness/measure/hash.h"
#include "harness/measure/process.h"

#include <math.h>
#include <string.h>

/// A peer is built only if its library was found, and must be known by name even if it was not.
static const struct {
    const char *name, *task, *library, *package;
    const char *traits; ///< As its task's driver would give them, in JSON.
} peers[] = {
    {"qhull", "fit", "Qhull", "libqhull-dev", "{}"},
    {"eigen-pca", "fit", "Eigen", "libeigen3-dev", "{\"axes_from\": \"point-pca\"}"},
    {"ann", "distance", "ANN", "libann-dev", "{\"measures\": \"points\"}"},
};

/// Replaces the path of the shared object that holds the modules by a hash of its content.
static void fingerprint(json_t *modules, const char *plugin) {
    char *code = NULL;
    size_t size = 0;
    const char *path = plugin ? plugin : hm_json_get_text(json_array_get(modules, 0), "file");
    bool readable = hm_read_file(path, (size_t)1 << 30, &code, &size, &(hm_error){0}) == HM_OK;
    hm_hash_text hash = hm_hash_key(hm_hash(0, code, size));
    free(code);
    for (size_t i = 0; i < json_array_size(modules); i++) {
        json_t *about = json_array_get(modules, i);
        if (readable)
            json_object_set_new(about, "code", json_string(hash.text));
        json_object_del(about, "file");
    }
}

static hm_status add_module(hm_roster *roster, json_t *about, const char *plugin, hm_error *error) {
    hm_module module = {.about = about, .name = hm_json_get_text(about, "name")};
    HM_TRY(hm_task_find(hm_json_get_text(about, "task"), &module.task, error));
    for (const hm_module *other = roster->modules; other < roster->modules + roster->count; other++)
        if (other->task == module.task && strcmp(other->name, module.name) == 0)
            return HM_FAIL(error, HM_INVALID, "%s already has a module named '%s'; rename this one",
                           module.task->name, module.name);
    const json_t *parameters = json_object_get(about, "parameters");
    for (size_t i = 0; i < json_array_size(parameters) && i < HM_MOST_PARAMETERS; i++) {
        const json_t *p = json_array_get(parameters, i);
        double low = hm_json_get_number(p, "low"), high = hm_json_get_number(p, "high");
        module.parameters[i] = (hm_parameter){
            hm_json_get_text(p, "name"),      hm_json_get_text(p, "summary"),
            hm_json_get_number(p, "default"), isnan(low) ? -INFINITY : low,
            isnan(high) ? INFINITY : high,    json_string_value(json_object_get(p, "choices")),
            hm_json_get_flag(p, "whole"),     hm_json_get_flag(p, "in_label")};
    }
    module.plugin = plugin ? hm_copy_text(plugin) : NULL;
    module.missing = json_string_value(json_object_get(about, "missing"));
    json_object_set_new(about, "available", json_boolean(!module.missing));
    json_incref(about);
    *HM_APPEND(roster->modules, roster->count) = module;
    return HM_OK;
}

/// Has a worker describe the plug-in's modules, or the library's if it is NULL.
static hm_status add_modules(hm_roster *roster, const char *plugin, hm_error *error) {
    hm_launch launch = {"describe", plugin, .limits = {30, (size_t)4 << 30}};
    hm_ending ending;
    HM_TRY(hm_worker_run(&launch, &ending, error));
    json_t *reply = json_loadb(ending.reply.data, ending.reply.size, JSON_DISABLE_EOF_CHECK, NULL);
    free(ending.reply.data);
    hm_status status = HM_OK;
    if (ending.outcome != HM_OUTCOME_OK)
        status = HM_FAIL(error, plugin ? HM_INVALID : HM_SYSTEM, "while loading, the worker %s",
                         ending.why.message);
    else if (!json_is_array(reply))
        status = HM_FAIL(error, HM_INVALID, "%s", hm_json_get_text(reply, "error"));
    else
        fingerprint(reply, plugin);
    for (size_t i = 0; status == HM_OK && i < json_array_size(reply); i++)
        status = add_module(roster, json_array_get(reply, i), plugin, error);
    json_decref(reply);
    return status;
}

static hm_status add_peer(hm_roster *roster, size_t i, hm_error *error) {
    char *relative = hm_format("algorithms/peers/%s.so", peers[i].name);
    char *path = hm_beside_program(relative);
    hm_error_set(error, "it was not found when hullmark was built");
    hm_status status = hm_path_exists(path) ? add_modules(roster, path, error) : HM_INVALID;
    free(relative);
    free(path);
    if (status != HM_INVALID)
        return status;
    char *missing = hm_format("%s is missing: %s; install %s and run scripts/build",
                              peers[i].library, error->message, peers[i].package);
    json_t *about =
        json_pack("{ss ss so sb ss ss so so}", "name", peers[i].name, "task", peers[i].task,
                  "summary", json_sprintf("a peer that needs %s", peers[i].package), "peer", true,
                  "guarantee", "exact", "backend", "cpu", "missing", hm_json_text(missing),
                  "traits", json_loads(peers[i].traits, 0, NULL));
    status = add_module(roster, about, NULL, error);
    json_decref(about);
    free(missing);
    return status;
}

static hm_status add_plugin(hm_roster *roster, const char *given, hm_error *error) {
    char *path = realpath(given, NULL); // dlopen() would search for a name with no slash.
    if (!path)
        return HM_FAIL_ERRNO(error, "load the plug-in", given);
    bool loaded = false;
    for (size_t i = 0; i < roster->count; i++)
        loaded = loaded || (roster->modules[i].plugin && !strcmp(roster->modules[i].plugin, path));
    hm_status status = loaded ? HM_OK : add_modules(roster, path, error);
    if (status != HM_OK)
        hm_error_locate(error, "%s", given);
    free(path);
    return status;
}

hm_status hm_roster_load(char *const *plugins, size_t plugin_count, hm_roster *roster,
                         hm_error *error) {
    *roster = (hm_roster){0};
    HM_TRY(add_modules(roster, NULL, error));
    for (size_t i = 0; i < HM_COUNT(peers); i++)
        HM_TRY(add_peer(roster, i, error));
    for (size_t i = 0; i < plugin_count; i++)
        HM_TRY(add_plugin(roster, plugins[i], error));
    return HM_OK;
}

void hm_roster_free(hm_roster *roster) {
    for (size_t i = 0; i < roster->count; i++) {
        json_decref(roster->modules[i].about);
        free(roster->modules[i].plugin);
    }
    free(roster->modules);
    *roster = (hm_roster){0};
}
