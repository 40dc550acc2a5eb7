#include "harness/report/break_even.h"

#include "common/memory.h"
#include "common/text.h"
#include "harness/report/metrics.h"

#include <math.h>
#include <string.h>

/// The baseline against a rival, at one size.
typedef struct {
    double size;
    const hm_entry *baseline, *rival;
} duel;

typedef struct {
    duel *duels; ///< By size.
    size_t count;
    size_t turn; ///< The baseline loses this duel and all later ones. The count, if none.
} ladder;

static bool is_baseline(const hm_standings *standings, const json_t *record) {
    const hm_baseline *baseline = standings->presentation->baseline;
    return strcmp(hm_json_get_text(record, baseline->field), baseline->value) == 0;
}

/// The fastest of each side. With no rival named, any is one.
static duel duel_in(const hm_standings *standings, const hm_contest *contest,
                    const hm_contender *rival) {
    duel found = {contest->size};
    for (size_t i = 0; i < contest->ranked_count; i++) {
        const hm_entry *entry = &contest->entries[i];
        bool plain = is_baseline(standings, entry->record);
        const hm_entry **side = plain ? &found.baseline : &found.rival;
        if ((plain || !rival || entry->contender == rival) &&
            (!*side || entry->seconds < (*side)->seconds))
            *side = entry;
    }
    return found;
}

static int by_size(const void *first, const void *second) {
    const duel *a = first, *b = second;
    return (a->size > b->size) - (a->size < b->size);
}

static ladder climb(const hm_standings *standings, const char *series, const hm_contender *rival) {
    ladder steps = {0};
    for (size_t i = 0; i < standings->contest_count; i++) {
        const hm_contest *contest = &standings->contests[i];
        duel found = duel_in(standings, contest, rival);
        if (contest->series && strcmp(contest->series, series) == 0 && found.baseline &&
            found.rival)
            *HM_APPEND(steps.duels, steps.count) = found;
    }
    if (steps.duels)
        qsort(steps.duels, steps.count, sizeof *steps.duels, by_size);
    for (steps.turn = steps.count; steps.turn > 0; steps.turn--)
        if (!hm_entry_outruns(steps.duels[steps.turn - 1].rival,
                              steps.duels[steps.turn - 1].baseline))
            break;
    return steps;
}

static double lead_of(const duel *d) {
    return d->baseline->seconds / d->rival->seconds;
}

/// Where the times meet, if each follows a power of the size in between.
static double crossing(const duel *before, const duel *after) {
    double share = log(lead_of(before)) / log(lead_of(before) / lead_of(after));
    return round(before->size * pow(after->size / before->size, share));
}

static char *tell_turn(const hm_standings *standings, const char *series, ladder steps) {
    const char *units = hm_size_unit_of(standings->presentation)->many;
    char *text = hm_format("On %s, %s ", series, standings->presentation->baseline->name);
    if (steps.turn == steps.count) {
        hm_append_text(&text, "is unbeaten at %s %s, the most that were compared.",
                       hm_say_whole(steps.duels[steps.count - 1].size).text, units);
        return text;
    }
    const duel *lost = &steps.duels[steps.turn];
    hm_append_text(&text, "loses from %s %s on, where %s is %s as fast.",
                   hm_say_whole(lost->size).text, units, lost->rival->contender->name,
                   hm_say_ratio(lead_of(lost)).text);
    if (steps.turn == 0)
        hm_append_text(&text, " No fewer were compared.");
    else if (hm_entry_outruns(lost[-1].baseline, lost[-1].rival))
        hm_append_text(&text, " It still wins at %s, and the times cross near %s.",
                       hm_say_whole(lost[-1].size).text,
                       hm_say_whole(crossing(lost - 1, lost)).text);
    else
        hm_append_text(&text, " At %s it ties.", hm_say_whole(lost[-1].size).text);
    return text;
}

static void tell_rivals(hm_texts *sentences, const hm_standings *standings, const char *series) {
    hm_texts turns = {0};
    for (size_t i = 0; i < standings->contender_count; i++) {
        const hm_contender *rival = standings->contenders[i];
        ladder steps = climb(standings, series, rival);
        if (steps.turn < steps.count)
            hm_texts_add(&turns, "%s from %s", rival->name,
                         hm_say_whole(steps.duels[steps.turn].size).text);
        else if (steps.count > 0)
            hm_texts_add(&turns, "%s not even at %s", rival->name,
                         hm_say_whole(steps.duels[steps.count - 1].size).text);
        free(steps.duels);
    }
    if (turns.count > 1) {
        char *list = hm_texts_listed(&turns, turns.count);
        hm_texts_add(sentences, "There it is beaten by %s.", list);
        free(list);
    }
    hm_texts_free(&turns);
}

hm_texts hm_break_even_sizes(const hm_standings *standings) {
    hm_texts sentences = {0}, all_series = {0};
    for (size_t i = 0; standings->presentation->baseline && i < standings->contest_count; i++)
        if (standings->contests[i].series)
            hm_texts_include(&all_series, standings->contests[i].series);
    for (size_t i = 0; i < all_series.count; i++) {
        ladder steps = climb(standings, all_series.items[i], NULL);
        if (steps.count > 1) {
            hm_texts_take(&sentences, tell_turn(standings, all_series.items[i], steps));
            if (sentences.count == 1 && steps.turn < steps.count)
                tell_rivals(&sentences, standings, all_series.items[i]);
        }
        free(steps.duels);
    }
    hm_texts_free(&all_series);
    return sentences;
}
