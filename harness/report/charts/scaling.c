/// One metric against the number of points: a line for each module over a sweep of sizes. A task
/// with no sweep gets loose marks over all of its inputs.
#include "common/memory.h"
#include "common/text.h"
#include "harness/report/charts/axis.h"
#include "harness/report/charts/kinds.h"
#include "harness/report/charts/labels.h"
#include "harness/report/metrics.h"

#include <math.h>
#include <string.h>

enum { LEFT = 80, WIDEST_NAME = 160, LEADER_ROOM = 12 };

/// Sizes closer together than this factor show noise rather than a slope.
static const double narrowest_sweep = 1.5;

static const hm_metric size_metric = {"points", "", "the points of all the bodies"};

typedef struct {
    const hm_contest **contests; ///< By size.
    size_t count;
    const hm_contest *first;    ///< The first of them to be featured.
    const hm_contender **lines; ///< Those with values at enough sizes to be shown.
    size_t line_count;
} sweep;

static int by_size(const void *first, const void *second) {
    const hm_contest *a = *(const hm_contest *const *)first;
    const hm_contest *b = *(const hm_contest *const *)second;
    return (a->points > b->points) - (a->points < b->points);
}

static size_t count_sizes(const sweep *sizes, const hm_contender *contender, const hm_metric *y) {
    size_t count = 0;
    double last = 0;
    for (size_t i = 0; i < sizes->count; i++) {
        if (isfinite(hm_contender_value(sizes->contests[i], contender, y))) {
            count += sizes->contests[i]->points > last;
            last = sizes->contests[i]->points;
        }
    }
    return count;
}

/// The workloads of a series, or for NULL all of them.
static sweep gather(const hm_subject *subject, const char *series) {
    const hm_standings *standings = subject->standings;
    sweep sizes = {0};
    for (size_t i = 0; i < standings->contest_count; i++) {
        const hm_contest *contest = standings->featured[i];
        if (contest->points > 0 && contest->ranked_count > 0 &&
            (!series || (contest->series && strcmp(contest->series, series) == 0)))
            *HM_APPEND(sizes.contests, sizes.count) = contest;
    }
    if (!sizes.contests)
        return sizes;
    sizes.first = sizes.contests[0];
    qsort(sizes.contests, sizes.count, sizeof *sizes.contests, by_size);
    double span = sizes.contests[sizes.count - 1]->points / sizes.contests[0]->points;
    bool spread = series ? span >= narrowest_sweep : span > 1;
    for (size_t i = 0; spread && i < standings->contender_count; i++)
        if (count_sizes(&sizes, standings->contenders[i], subject->y) >= (series ? 2 : 1))
            *HM_APPEND(sizes.lines, sizes.line_count) = standings->contenders[i];
    return sizes;
}

static void release(sweep *sizes) {
    free(sizes->contests);
    free(sizes->lines);
}

/// Whether the contest is the first of a series (or for NULL, of all) that has something to show.
static bool leads(const hm_subject *subject, const hm_contest *contest, const char *series) {
    sweep sizes = gather(subject, series);
    bool leading = sizes.line_count > 0 && sizes.first == contest;
    release(&sizes);
    return leading;
}

static bool leads_sweep(const hm_subject *subject, const hm_contest *contest) {
    return contest->series && leads(subject, contest, contest->series);
}

static bool has_picture(const hm_subject *subject) {
    const hm_standings *standings = subject->standings;
    if (leads_sweep(subject, subject->contest))
        return true;
    if (subject->contest != standings->featured[0])
        return false;
    for (size_t i = 0; i < standings->contest_count; i++)
        if (leads_sweep(subject, standings->featured[i]))
            return false;
    return leads(subject, subject->contest, NULL);
}

typedef struct {
    sweep sizes;
    bool joined;
    hm_axis x, y;
    hm_area frame;
} plot;

static void settle_axes(plot *chart) {
    for (size_t line = 0; line < chart->sizes.line_count; line++) {
        for (size_t i = 0; i < chart->sizes.count; i++) {
            const hm_contest *contest = chart->sizes.contests[i];
            hm_axis_include(&chart->x, contest->points);
            hm_axis_include(&chart->y,
                            hm_contender_value(contest, chart->sizes.lines[line], chart->y.metric));
        }
    }
    hm_axis_settle(&chart->x);
    hm_axis_settle(&chart->y);
}

/// Writes a block of data, and gives the place of its last mark.
static hm_pixel write_line(const plot *chart, const hm_contender *contender, hm_canvas *canvas) {
    hm_pixel end = {0};
    for (size_t i = 0; i < chart->sizes.count; i++) {
        double x = chart->sizes.contests[i]->points;
        double y = hm_contender_value(chart->sizes.contests[i], contender, chart->y.metric);
        if (!isfinite(y))
            continue;
        fprintf(canvas->data, "%.0f %.9g %.9g", x, y, hm_axis_plotted(&chart->y, y));
        hm_canvas_end_row(canvas, contender->name);
        end = hm_axes_locate(&chart->x, &chart->y, chart->frame, x, y);
    }
    fputs("\n\n", canvas->data);
    return end;
}

static void write_lines(const plot *chart, hm_canvas *canvas) {
    const hm_contender **lines = chart->sizes.lines;
    size_t count = chart->sizes.line_count;
    hm_label *labels = hm_allocate(count, sizeof *labels);
    fprintf(canvas->data, "# points, %s, the same as plotted: a block for each module\n",
            chart->y.metric->name);
    for (size_t i = 0; i < count; i++)
        labels[i].mark = write_line(chart, lines[i], canvas);

    hm_area column = chart->frame;
    column.left = chart->frame.right + LEADER_ROOM;
    hm_labels_stack(labels, count, column);
    for (size_t i = 0; i < count; i++) {
        hm_pixel start = {column.left, (labels[i].place.top + labels[i].place.bottom) / 2};
        hm_canvas_hairline(canvas, labels[i].mark, (hm_pixel){start.x - 3, start.y});
        hm_canvas_text(canvas, start, lines[i]->name,
                       (hm_text_style){.color = lines[i]->color, .room = WIDEST_NAME});
    }
    for (size_t i = 0; i < count; i++)
        fprintf(canvas->script,
                "%s data index %zu using 1:3 with %s pointtype %d pointsize 0.8 linewidth 1.7 "
                "linecolor rgb '#%06x'%s\n",
                i == 0 ? "plot" : "    ", i,
                chart->joined ? (lines[i]->peer ? "linespoints dashtype (3, 4)" : "linespoints")
                              : "points",
                hm_mark_of(lines[i]), lines[i]->color, i + 1 < count ? ", \\" : "");
    free(labels);
}

static void draw(const hm_subject *subject, hm_canvas *canvas) {
    const hm_standings *standings = subject->standings;
    const char *series = leads_sweep(subject, subject->contest) ? subject->contest->series : NULL;
    plot chart = {
        .sizes = gather(subject, series),
        .joined = series != NULL,
        .x = {&size_metric, subject->chart->log_x},
        .y = {subject->y, subject->chart->log_y},
    };
    settle_axes(&chart);
    double top = HM_CHART_TOP + hm_key_height(standings);
    double names = hm_names_width(standings, WIDEST_NAME);
    chart.frame = (hm_area){LEFT, top, HM_CHART_WIDTH - HM_CHART_EDGE - names - LEADER_ROOM,
                            top + fmax(320, HM_LINE_HEIGHT * (double)chart.sizes.line_count)};

    hm_canvas_begin(
        canvas, HM_CHART_WIDTH, chart.frame.bottom + HM_CHART_FOOT,
        series ? series : "all inputs: they are no sweep of one body, so the marks are not joined");
    hm_canvas_key(canvas, standings, HM_CHART_TOP + 2);
    hm_canvas_frame(canvas, chart.frame);
    hm_axis_write(&chart.x, 'x', standings->presentation->item, chart.frame, canvas);
    hm_axis_write(&chart.y, 'y', standings->presentation->item, chart.frame, canvas);
    write_lines(&chart, canvas);
    release(&chart.sizes);
}

const hm_chart_type hm_scaling_chart = {
    .caption = "The steeper a module's rise, the worse it copes with more points.",
    .most = 4,
    .has_picture = has_picture,
    .draw = draw,
};
