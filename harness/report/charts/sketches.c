/// A body inside each module's answer: a panel for each, all with one view and one scale.
#include "common/memory.h"
#include "common/text.h"
#include "harness/report/charts/kinds.h"
#include "harness/report/charts/wireframe.h"
#include "harness/report/metrics.h"
#include "harness/report/ranking.h"

#include <hullmark/vector.h>

#include <string.h>

enum { COLUMNS = 3, PANEL_WIDTH = 178, PICTURE_SIZE = 162, CAPTION_HEIGHT = 42 };

/// Past this many edges, an answer is drawn in finer lines and without its far side.
enum { MOST_BOLD_EDGES = 150 };

typedef struct {
    const hm_entry *entry;
    double merit; ///< Its value of the chart's metric, or NaN.
    hm_crease *creases;
    size_t crease_count;
} panel;

typedef struct {
    hm_view view;
    hm_vec3 *body; ///< As the eye sees it, like the creases.
    size_t body_count;
    panel *panels;
    size_t panel_count;
    hm_vec3 low, high; ///< The bounds of all that is drawn.
} sheet;

/// The sketch of the case with this id, or for "" of the body. NULL if there is none.
static const json_t *find_sketch(const hm_subject *subject, const char *id) {
    size_t index;
    const json_t *sketch;
    json_array_foreach (subject->sketches, index, sketch)
        if (strcmp(hm_json_get_text(sketch, "workload"), subject->contest->workload) == 0 &&
            strcmp(hm_json_get_text(sketch, "id"), id) == 0 &&
            json_array_size(json_object_get(sketch, *id ? "vertices" : "points")) > 0)
            return sketch;
    return NULL;
}

static const json_t *sketch_of(const hm_subject *subject, const hm_entry *entry) {
    const char *id = hm_json_get_text(entry->record, "id");
    return *id ? find_sketch(subject, id) : NULL;
}

static bool has_picture(const hm_subject *subject) {
    if (!find_sketch(subject, ""))
        return false;
    for (size_t i = 0; i < subject->contest->ranked_count; i++)
        if (sketch_of(subject, &subject->contest->entries[i]))
            return true;
    return false;
}

static hm_vec3 read_triple(const json_t *triple) {
    return hm_vec3_of(json_number_value(json_array_get(triple, 0)),
                      json_number_value(json_array_get(triple, 1)),
                      json_number_value(json_array_get(triple, 2)));
}

static hm_vec3 *read_points(const json_t *array) {
    hm_vec3 *points = hm_allocate(json_array_size(array), sizeof *points);
    for (size_t i = 0; i < json_array_size(array); i++)
        points[i] = read_triple(json_array_get(array, i));
    return points;
}

/// Passes over any triangle with a corner that is no vertex.
static hm_triangle *read_triangles(const json_t *array, size_t vertex_count, size_t *count) {
    hm_triangle *triangles = NULL;
    for (size_t i = 0; i < json_array_size(array); i++) {
        hm_vec3 at = read_triple(json_array_get(array, i));
        if (fmin(at.x, fmin(at.y, at.z)) >= 0 &&
            fmax(at.x, fmax(at.y, at.z)) < (double)vertex_count)
            *HM_APPEND(triangles, *count) =
                (hm_triangle){{(uint32_t)at.x, (uint32_t)at.y, (uint32_t)at.z}};
    }
    return triangles;
}

static void bring_into_view(sheet *page, hm_vec3 *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        points[i] = hm_rotate(page->view.rows, points[i]);
        page->low = hm_min(page->low, points[i]);
        page->high = hm_max(page->high, points[i]);
    }
}

static void read_answer(sheet *page, const json_t *sketch, panel *answer) {
    const json_t *listed = json_object_get(sketch, "vertices");
    hm_vec3 *vertices = read_points(listed);
    hm_body mesh = {.points = {vertices, json_array_size(listed)}};
    hm_triangle *triangles = read_triangles(json_object_get(sketch, "triangles"), mesh.points.count,
                                            &mesh.triangle_count);
    mesh.triangles = triangles;
    bring_into_view(page, vertices, mesh.points.count);
    answer->creases = hm_creases_of(mesh, &answer->crease_count);
    free(triangles);
    free(vertices);
}

static int by_merit(const void *first, const void *second) {
    const panel *a = first, *b = second;
    return hm_compare_values(a->merit, a->entry->contender, b->merit, b->entry->contender);
}

/// A peer whose answer is as good as its counterpart's would only repeat that picture.
static bool repeats_ours(const hm_subject *subject, const hm_entry *peer) {
    const char *counterpart = hm_json_get_text(peer->record, "counterpart");
    for (size_t i = 0; subject->y && i < subject->contest->ranked_count; i++) {
        const hm_entry *ours = &subject->contest->entries[i];
        if (peer->contender->peer && !ours->contender->peer && sketch_of(subject, ours) &&
            strcmp(hm_json_get_text(ours->record, "module"), counterpart) == 0 &&
            (float)hm_entry_value(ours, subject->y) == (float)hm_entry_value(peer, subject->y))
            return true;
    }
    return false;
}

static sheet gather(const hm_subject *subject) {
    const hm_contest *contest = subject->contest;
    const json_t *points = json_object_get(find_sketch(subject, ""), "points");
    sheet page = {.body = read_points(points), .body_count = json_array_size(points)};
    page.view = hm_view_of((hm_points){page.body, page.body_count});
    bring_into_view(&page, page.body, page.body_count);
    page.panels = hm_allocate(contest->ranked_count, sizeof *page.panels);
    for (size_t i = 0; i < contest->ranked_count; i++) {
        const hm_entry *entry = &contest->entries[i];
        const json_t *sketch = sketch_of(subject, entry);
        if (!sketch || repeats_ours(subject, entry))
            continue;
        panel *answer = &page.panels[page.panel_count++];
        *answer = (panel){entry, subject->y ? hm_entry_value(entry, subject->y) : (double)NAN};
        read_answer(&page, sketch, answer);
    }
    qsort(page.panels, page.panel_count, sizeof *page.panels, by_merit);
    return page;
}

static void write_data(const sheet *page, hm_canvas *canvas) {
    fputs("# The body's points, as seen\n", canvas->data);
    for (size_t i = 0; i < page->body_count; i++)
        fprintf(canvas->data, "%.4f %.4f\n", page->body[i].x, page->body[i].y);
    for (const panel *answer = page->panels; answer < page->panels + page->panel_count; answer++) {
        fputs("\n\n# Edges, as x, y, x, y and whether faint", canvas->data);
        hm_canvas_end_row(canvas, answer->entry->contender->name);
        for (size_t i = 0; i < answer->crease_count; i++) {
            hm_crease edge = answer->creases[i];
            if (!edge.hidden || (!edge.gentle && answer->crease_count <= MOST_BOLD_EDGES))
                fprintf(canvas->data, "%.4f %.4f %.4f %.4f %d\n", edge.from.x, edge.from.y,
                        edge.to.x, edge.to.y, edge.hidden || edge.gentle);
        }
    }
}

static void write_panel(const hm_subject *subject, const panel *answer, size_t index,
                        hm_area picture, hm_canvas *canvas) {
    const hm_contender *contender = answer->entry->contender;
    hm_pixel under = {(picture.left + picture.right) / 2, picture.bottom + 9};
    hm_canvas_text(
        canvas, under, contender->name,
        (hm_text_style){HM_CENTERED, contender->color, .room = PICTURE_SIZE, .bold = true});
    hm_append_text(&canvas->description, " %s;", contender->name);
    if (isfinite(answer->merit)) {
        char *merit = hm_format("%s %s", hm_say_metric_name(subject->y).text,
                                hm_say_metric(subject->y, answer->merit).text);
        under.y += HM_LINE_HEIGHT;
        hm_canvas_text(canvas, under, merit,
                       (hm_text_style){HM_CENTERED, HM_MUTED_INK, 11, PICTURE_SIZE});
        free(merit);
    }
    hm_canvas_frame(canvas, picture);
    double sharp_count = 0;
    for (size_t i = 0; i < answer->crease_count; i++)
        sharp_count += !answer->creases[i].gentle;
    double boldness = fmin(1, sqrt(MOST_BOLD_EDGES / sharp_count));
    fprintf(canvas->script,
            "plot data index %zu using 1:2:($5 > 0 ? $3 - $1 : NaN):($4 - $2) with vectors nohead "
            "linewidth %.1f linecolor rgb '#%06x', \\\n"
            "     data index 0 using 1:2:(speck):(0) with vectors nohead linewidth dot "
            "linecolor rgb '#%06x', \\\n"
            "     data index %zu using 1:2:($5 > 0 ? NaN : $3 - $1):($4 - $2) with vectors nohead "
            "linewidth %.2f linecolor rgb '#%06x'\n"
            "unset label\n",
            index + 1, answer->crease_count <= MOST_BOLD_EDGES ? 0.8 : 0.5,
            hm_tint(contender->color, 0.4), hm_tint(HM_MUTED_INK, 0.62), index + 1, 1.4 * boldness,
            contender->color);
}

static void draw(const hm_subject *subject, hm_canvas *canvas) {
    sheet page = gather(subject);
    hm_vec3 size = hm_sub(page.high, page.low), middle = hm_add_scaled(page.low, size, 0.5);
    double span = 1.04 * fmax(fmax(size.x, size.y), 0.5); // The units across a picture.
    double height = PICTURE_SIZE * fmax(1.04 * size.y / span, 0.2),
           rise = span * height / PICTURE_SIZE;
    double pitch = height + CAPTION_HEIGHT, rows = ceil((double)page.panel_count / COLUMNS);

    char *heading = hm_contest_heading(subject->contest);
    hm_canvas_begin(canvas, HM_CHART_WIDTH, HM_CHART_TOP + rows * pitch, heading);
    free(heading);
    write_data(&page, canvas);
    fprintf(canvas->script,
            "set xrange [%.4f:%.4f]\n"
            "set yrange [%.4f:%.4f]\n"
            "speck = %.6f # Short strokes make a smaller file than marks do.\n"
            "dot = %.1f\n"
            "set multiplot\n",
            middle.x - span / 2, middle.x + span / 2, middle.y - rise / 2, middle.y + rise / 2,
            0.2 * span / PICTURE_SIZE, fmin(5, 0.5 + 40 / sqrt((double)page.body_count)));
    for (size_t i = 0; i < page.panel_count; i++) {
        size_t row = i / COLUMNS, column = i % COLUMNS;
        double left = (HM_CHART_WIDTH - PICTURE_SIZE) / 2.0 + ((double)column - 1) * PANEL_WIDTH;
        double top = HM_CHART_TOP + (double)row * pitch;
        write_panel(subject, &page.panels[i], i,
                    (hm_area){left, top, left + PICTURE_SIZE, top + height}, canvas);
        free(page.panels[i].creases);
    }
    fputs("unset multiplot\n", canvas->script);
    free(page.panels);
    free(page.body);
}

const hm_chart_type hm_sketches_chart = {
    .caption = "Grey dots are a sample of the body and lines are a module's answer, all from one "
               "viewpoint and at one scale; peers that match ours are left out.",
    .most = 4,
    .has_picture = has_picture,
    .draw = draw,
};
