/// One metric against the size of the input: a line for each module over a sweep of sizes. A task
/// with no sweep gets loose marks over all of its inputs.
#include "common/memory.h"
#include "harness/report/charts/lines.h"

#include <string.h>

/// Sizes closer together than this factor show noise rather than a slope.
static const double narrowest_sweep = 1.5;

/// The workloads of a series, or for NULL all of them.
static hm_sweep gather(const hm_subject *subject, const char *series) {
    const hm_standings *standings = subject->standings;
    hm_sweep sizes = {.joined = series != NULL};
    for (size_t i = 0; i < standings->contest_count; i++) {
        const hm_contest *contest = standings->featured[i];
        if (contest->size > 0 && contest->ranked_count > 0 &&
            (!series || (contest->series && strcmp(contest->series, series) == 0)))
            *HM_APPEND(sizes.stations, sizes.count) = (hm_station){contest, contest->size};
    }
    hm_sweep_settle(&sizes, subject);
    return sizes;
}

/// Whether the contest is the first of a series (or for NULL, of all) that has something to show.
static bool leads(const hm_subject *subject, const hm_contest *contest, const char *series) {
    hm_sweep sizes = gather(subject, series);
    double span = sizes.line_count ? sizes.stations[sizes.count - 1].x / sizes.stations[0].x : 1;
    bool leading = (series ? span >= narrowest_sweep : span > 1) && sizes.first == contest;
    hm_sweep_free(&sizes);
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

static void draw(const hm_subject *subject, hm_canvas *canvas) {
    const char *series = leads_sweep(subject, subject->contest) ? subject->contest->series : NULL;
    const char *loose = "all inputs: they are no sweep of one body, so the marks are not joined";
    const hm_metric size_metric = {subject->contest->unit->many, "", "the size of all the bodies"};
    hm_sweep sizes = gather(subject, series);
    hm_sweep_draw(&sizes, subject, &size_metric, series ? series : loose, canvas);
    hm_sweep_free(&sizes);
}

const hm_chart_type hm_scaling_chart = {
    .caption = "The steeper a module's rise, the worse it copes with larger inputs.",
    .most = 8,
    .has_picture = has_picture,
    .draw = draw,
};
