/// The convex hull from Qhull's reentrant library. It is timed with its default options, which
/// merge facets that are coplanar to rounding, and "Qt", which splits them into triangles.
#include <hullmark/modules/fit.h>
#include <hullmark/vector.h>

#include <libqhull_r/qhull_ra.h>

static hm_status export_hull(qhT *qh, hm_polytope *hull) {
    uint32_t *index_of = malloc(qh->vertex_id * sizeof *index_of);
    *hull = (hm_polytope){.vertices = malloc((size_t)qh->num_vertices * sizeof(hm_vec3)),
                          .triangles = malloc((size_t)qh->num_facets * sizeof(hm_triangle))};
    if (!index_of || !hull->vertices || !hull->triangles) {
        free(index_of);
        hm_polytope_free(hull);
        return HM_NO_MEMORY;
    }
    for (vertexT *vertex = qh->vertex_list; vertex->next; vertex = vertex->next) {
        index_of[vertex->id] = (uint32_t)hull->vertex_count;
        const coordT *p = vertex->point;
        hull->vertices[hull->vertex_count++] = (hm_vec3){p[0], p[1], p[2]};
    }
    for (facetT *facet = qh->facet_list; facet->next; facet = facet->next) {
        uint32_t *corner = hull->triangles[hull->triangle_count++].corner;
        for (int i = 0; i < 3; i++)
            corner[facet->toporient ? 2 - i : i] =
                index_of[SETelemt_(facet->vertices, i, vertexT)->id];
    }
    free(index_of);
    return HM_OK;
}

static hm_status explain(int code, const char *log, hm_call *call) {
    snprintf(call->message, sizeof call->message, "%.*s", (int)strcspn(log, "\n"), log);
    if (code == qh_ERRinput || code == qh_ERRsingular) {
        snprintf(call->message, sizeof call->message, "Qhull refuses flat input");
        return HM_UNSUPPORTED;
    }
    return code == qh_ERRmem ? HM_NO_MEMORY : HM_GAVE_UP;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    char log[256] = "", options[] = "qhull Qt Pp";
    FILE *log_stream = fmemopen(log, sizeof log - 1, "w");
    if (!log_stream)
        return HM_NO_MEMORY;
    qhT qh;
    qh_zero(&qh, log_stream);
    int code = qh_new_qhull(&qh, 3, (int)body->points.count, (coordT *)body->points.data, False,
                            options, NULL, log_stream);
    if (code == qh_ERRqhull && qh.MAXwidth == 0)
        code = qh_ERRsingular; // It takes one repeated point for a fault of its own.
    shape->type = HM_SHAPE_HULL;
    hm_status status = code == qh_ERRnone ? export_hull(&qh, &shape->polytope) : HM_OK;
    int long_blocks, long_bytes;
    qh_freeqhull(&qh, !qh_ALL);
    qh_memfreeshort(&qh, &long_blocks, &long_bytes);
    fclose(log_stream);
    return code == qh_ERRnone ? status : explain(code, log, call);
}

const hm_fit_module hm_fit_qhull = {
    .info = {HM_FIT_INFO, .name = "qhull", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "the convex hull, by Qhull",
             .citation = "Barber, Dobkin and Huhdanpaa 1996", .library = "Qhull " PEER_VERSION,
             .counterpart = "hull"},
    .fit = fit,
};
