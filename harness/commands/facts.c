/// What decides which algorithms apply to a body.
#include "harness/commands/facts.h"

#include "common/memory.h"
#include "datasets/topology.h"
#include "datasets/weld.h"
#include "harness/oracle/span.h"

typedef struct {
    const char *key;
    json_t *value;
} fact;

static json_t *count_of(size_t count) {
    return json_integer((json_int_t)count);
}

static json_t *pose_of(const hm_pose *pose) {
    return json_pack("{so so}", "rotation", hm_json_vectors(pose->rotation, 3), "translation",
                     hm_json_vector(pose->translation));
}

/// Takes over the values. Facts that do not apply keep their keys, with null.
static void add_all(json_t *object, const fact *facts, size_t count, bool apply) {
    for (size_t i = 0; i < count; i++) {
        json_object_set(object, facts[i].key, apply ? facts[i].value : json_null());
        json_decref(facts[i].value);
    }
}

static hm_status count_duplicates(hm_points points, size_t *count) {
    uint32_t *first = hm_first_occurrences(points);
    if (!first)
        return HM_NO_MEMORY;
    for (size_t i = 0; i < points.count; i++)
        *count += first[i] != i;
    free(first);
    return HM_OK;
}

static const char *why_no_volume(const hm_body *body, const hm_topology *mesh) {
    if (!body->triangles)
        return "the body has no triangles";
    if (!mesh->watertight)
        return "the mesh is not watertight";
    return mesh->misoriented_edges ? "the triangles are not wound consistently" : NULL;
}

hm_status hm_add_facts(const hm_model *model, json_t *array, hm_error *error) {
    hm_body body = hm_model_body(model);
    hm_topology mesh = {0};
    size_t duplicates = 0;
    if (count_duplicates(body.points, &duplicates) != HM_OK ||
        (body.triangles && hm_topology_of(&body, &mesh) != HM_OK))
        return HM_FAIL_MEMORY(error);
    hm_aabb box = hm_extent_of(body.points).box;
    const fact of_points[] = {
        {"name", hm_json_text(model->name)},
        {"input", hm_json_text(model->input)},
        {"points", count_of(model->point_count)},
        {"triangles", count_of(model->triangle_count)},
        {"min", hm_json_vector(box.min)},
        {"max", hm_json_vector(box.max)},
        {"dimension", json_integer(hm_span_of(body.points).dimension)},
        {"dropped", count_of(model->dropped)},
        {"duplicates", count_of(duplicates)},
    };
    const fact of_mesh[] = {
        {"watertight", json_boolean(mesh.watertight)},
        {"manifold", json_boolean(mesh.manifold)},
        {"convex", json_boolean(mesh.convex)},
        {"components", count_of(mesh.components)},
        {"degenerate_triangles", count_of(mesh.degenerate_triangles)},
        {"open_edges", count_of(mesh.open_edges)},
        {"non_manifold_edges", count_of(mesh.non_manifold_edges)},
        {"misoriented_edges", count_of(mesh.misoriented_edges)},
        {"volume", hm_json_number(mesh.volume)},
    };
    const fact others[] = {
        {"why_no_volume", hm_json_text(why_no_volume(&body, &mesh))},
        {"labels", json_boolean(model->labels)},
        {"values", json_boolean(model->values)},
        {"source", hm_json_text(model->source)},
        {"license", hm_json_text(model->license)},
        {"units", hm_json_text(model->units)},
        {"link", hm_json_text(model->link)},
        {"link_frame", model->link ? pose_of(&model->link_frame) : json_null()},
    };
    json_t *facts = json_object();
    add_all(facts, of_points, HM_COUNT(of_points), true);
    add_all(facts, of_mesh, HM_COUNT(of_mesh), body.triangles);
    add_all(facts, others, HM_COUNT(others), true);
    json_array_append_new(array, facts);
    return HM_OK;
}
