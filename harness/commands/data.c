/// hullmark data: describes bodies, and moves them into and out of the store.
#include "common/files.h"
#include "common/json.h"
#include "common/memory.h"
#include "common/text.h"
#include "datasets/formats/format.h"
#include "datasets/input.h"
#include "datasets/store/store.h"
#include "harness/commands/command.h"
#include "harness/commands/facts.h"
#include "harness/commands/show.h"
#include "harness/commands/ticker.h"

#include <string.h>

typedef struct {
    char **inputs;
    size_t input_count;
    const char *output;
    bool json;
    hm_reading reading;
    hm_dataset dataset;
    hm_ticker *ticker;
} request;

static void tick_through_file(void *ticker, const char *path, size_t size) {
    if (path)
        hm_ticker_begin(ticker, "reading", path, size);
    else
        hm_ticker_end(ticker);
}

static hm_status load_inputs(request *asked, hm_error *error) {
    for (size_t i = 0; i < asked->input_count; i++)
        HM_TRY(hm_input_load(asked->inputs[i], NULL, asked->reading, &asked->dataset, error));
    return HM_OK;
}

/// Texts went through hm_json_text(), so they are safe on a terminal.
static void print_description(json_t *description) {
    puts(hm_json_get_text(description, "name"));
    const char *key;
    json_t *value;
    json_object_foreach (description, key, value)
        if (strcmp(key, "name") != 0)
            hm_show_field(key, value, 2, 0);
}

static hm_status info(request *asked, hm_error *error) {
    HM_TRY(load_inputs(asked, error));
    size_t count = asked->dataset.count;
    json_t *descriptions = json_array();
    hm_status status = HM_OK;
    for (size_t i = 0; status == HM_OK && i < count; i++)
        status = hm_add_facts(&asked->dataset.models[i], descriptions, error);
    if (status == HM_OK && asked->json)
        hm_json_print(json_incref(count == 1 ? json_array_get(descriptions, 0) : descriptions));
    for (size_t i = 0; status == HM_OK && !asked->json && i < count; i++)
        print_description(json_array_get(descriptions, i));
    json_decref(descriptions);
    return status;
}

/// An input may hold more than we read of it, so none is ever written over, by whatever name.
static hm_status protect_inputs(const request *asked, hm_error *error) {
    for (size_t i = 0; i < asked->input_count; i++)
        if (hm_input_includes(asked->inputs[i], asked->output))
            return HM_FAIL(error, HM_INVALID,
                           "%s: the output is also an input; write to another name", asked->output);
    return HM_OK;
}

static void print_written(const request *asked) {
    const hm_dataset *dataset = &asked->dataset;
    size_t points = 0, dropped = 0;
    for (size_t i = 0; i < dataset->count; i++) {
        points += dataset->models[i].point_count;
        dropped += dataset->models[i].dropped;
    }
    if (dropped > 0)
        fprintf(stderr, "hullmark: points left out for not being finite: %zu\n", dropped);
    char *path = hm_printable(asked->output);
    if (asked->json)
        hm_json_print(json_pack("{ss sI sI sI}", "output", path, "bodies",
                                (json_int_t)dataset->count, "points", (json_int_t)points, "dropped",
                                (json_int_t)dropped));
    else
        printf("Wrote %s: %zu %s, %zu point%s\n", path, dataset->count,
               dataset->count == 1 ? "body" : "bodies", points, points == 1 ? "" : "s");
    free(path);
}

static hm_status import(request *asked, hm_error *error) {
    if (hm_file_format_named(asked->output))
        return HM_FAIL(error, HM_INVALID,
                       "%s: import writes HDF5; name the output OUT.h5, or use `data export`",
                       asked->output);
    HM_TRY(protect_inputs(asked, error));
    HM_TRY(load_inputs(asked, error));
    for (size_t i = 0; i < asked->dataset.count; i++) {
        hm_model *model = &asked->dataset.models[i];
        if (!model->source)
            model->source = hm_printable(model->name);
    }
    hm_ticker_begin(asked->ticker, "writing", asked->output,
                    hm_store_capacity(asked->dataset.models, asked->dataset.count));
    hm_status status = hm_store_write(asked->output, &asked->dataset, error);
    hm_ticker_end(asked->ticker);
    HM_TRY(status);
    print_written(asked);
    return HM_OK;
}

static hm_status write_body(const hm_body *body, const hm_file_format *format, const char *path,
                            hm_error *error) {
    hm_output output;
    HM_TRY(hm_output_open(&output, path, error));
    format->write(body, output.stream);
    HM_TRY(hm_output_commit(&output, error));
    if (body->triangles && !format->holds_triangles)
        fprintf(stderr, "hullmark: %s has no place for the triangles; PLY has\n", format->name);
    if ((body->labels || body->values) && !format->holds_labels_and_values)
        fprintf(stderr, "hullmark: %s has no place for labels or values; PLY has\n", format->name);
    return HM_OK;
}

static hm_status export(request *asked, hm_error *error) {
    if (!hm_has_extension(asked->output, "ply obj xyz"))
        return HM_FAIL(error, HM_INVALID, "%s: export writes .ply, .obj or .xyz; name one of those",
                       asked->output);
    HM_TRY(protect_inputs(asked, error));
    HM_TRY(load_inputs(asked, error));
    const hm_model *first = asked->dataset.models;
    if (asked->dataset.count > 1) {
        char *word = hm_shell_word(first->input);
        hm_error_set(error, "export takes one body, not %zu; name one, such as %s",
                     asked->dataset.count, word);
        free(word);
        return HM_INVALID;
    }
    hm_body body = hm_model_body(first);
    HM_TRY(write_body(&body, hm_file_format_named(asked->output), asked->output, error));
    print_written(asked);
    return HM_OK;
}

typedef struct {
    const char *name, *usage;
    bool writes;
    hm_status (*call)(request *asked, hm_error *error);
} action;

static const action actions[] = {
    {"info", "info IN", false, info},
    {"import", "import IN... -o OUT.h5", true, import},
    {"export", "export IN -o OUT.ply|obj|xyz", true, export},
};

static hm_status perform(const char *name, request *asked, hm_error *error) {
    const char *names[HM_COUNT(actions)];
    for (size_t i = 0; i < HM_COUNT(actions); i++) {
        names[i] = actions[i].name;
        if (strcmp(name, names[i]) != 0)
            continue;
        if (asked->input_count == 0 || actions[i].writes != (asked->output != NULL))
            return HM_FAIL(error, HM_INVALID, "usage: hullmark data %s", actions[i].usage);
        return actions[i].call(asked, error);
    }
    return HM_FAIL_UNKNOWN(error, "action", name, names, HM_COUNT(actions));
}

static hm_status take_output(void *context, int key, char *value, hm_error *error) {
    (void)key;
    ((request *)context)->output = value;
    return *value ? HM_OK : HM_FAIL(error, HM_INVALID, "the output's name is empty; name a file");
}

static const struct argp_option options[] = {
    {"out", 'o', "FILE", 0, "Where import or export writes", 1},
    {0},
};

static const hm_syntax syntax = {
    .operands = "info IN\nimport IN... -o OUT.h5\nexport IN -o OUT.ply|obj|xyz",
    .help = "Describe bodies, gather them in a dataset, or write one out. IN is a file, a folder, "
            "FILE.h5:/group, ROBOT.urdf:/link, real:NAME or gen:NAME:key=value."
            "\vExample: hullmark data import scan.ply real:bunny -o bodies.h5",
    .options = options,
    .take = take_output,
    .reads_inputs = true,
};

hm_status hm_command_data(hm_invocation *invocation) {
    request asked = {0};
    HM_TRY(hm_parse_arguments(invocation, &syntax, &asked));
    if (invocation->operand_count == 0)
        return HM_FAIL(&invocation->error, HM_INVALID, "name an action: info, import or export");
    asked.inputs = invocation->operands + 1;
    asked.input_count = invocation->operand_count - 1;
    asked.json = invocation->json;
    asked.reading = invocation->reading;
    asked.ticker = hm_ticker_start();
    asked.reading.onlooker = &(hm_onlooker){tick_through_file, asked.ticker};
    hm_status status = perform(invocation->operands[0], &asked, &invocation->error);
    hm_ticker_stop(asked.ticker);
    hm_dataset_free(&asked.dataset);
    return status;
}
