/// A body inside the answers of a few modules, all in one picture.
#include "common/memory.h"
#include "common/text.h"
#include "harness/report/charts/sheet.h"
#include "harness/report/ranking.h"

enum { PICTURE_SIZE = 400, KEY_LINE_HEIGHT = HM_LINE_HEIGHT + 2 };

/// Without all of its modules the picture would belie its title.
static bool has_picture(const hm_subject *subject) {
    size_t wanted = 0;
    while (subject->chart->modules[wanted])
        wanted++;
    return hm_count_sketches(subject) >= wanted;
}

static void write_key(const hm_sheet *page, double top, hm_canvas *canvas) {
    for (size_t i = 0; i < page->panel_count; i++) {
        const hm_contender *contender = page->panels[i].entry->contender;
        char *line =
            hm_format("%s: %s", contender->name, hm_json_get_text(contender->record, "summary"));
        hm_canvas_text(
            canvas, (hm_pixel){HM_CHART_EDGE, top + KEY_LINE_HEIGHT * ((double)i + 0.5)}, line,
            (hm_text_style){.color = contender->color, .room = HM_CHART_WIDTH - 2 * HM_CHART_EDGE});
        hm_append_text(&canvas->description, " %s;", contender->name);
        free(line);
    }
}

static void draw(const hm_subject *subject, hm_canvas *canvas) {
    hm_sheet page = hm_sheet_gather(subject);
    double left = (HM_CHART_WIDTH - PICTURE_SIZE) / 2.0;
    hm_area picture = {left, HM_CHART_TOP, left + PICTURE_SIZE,
                       HM_CHART_TOP + hm_sheet_height(&page, PICTURE_SIZE)};
    double key_height = KEY_LINE_HEIGHT * (double)page.panel_count;

    char *heading = hm_contest_heading(subject->contest);
    hm_canvas_begin(canvas, HM_CHART_WIDTH, picture.bottom + key_height + 2 * HM_CHART_EDGE,
                    heading);
    free(heading);
    write_key(&page, picture.bottom + HM_CHART_EDGE, canvas);
    hm_sheet_write(&page, PICTURE_SIZE, canvas);
    hm_sheet_plot(&page, 0, page.panel_count, picture, canvas);
    hm_sheet_free(&page);
}

const hm_chart_type hm_overlay_chart = {
    .caption = "Grey dots are a sample of the first body, and each colour is a module's answer for "
               "it; far edges are pale.",
    .most = 4,
    .has_picture = has_picture,
    .draw = draw,
};
