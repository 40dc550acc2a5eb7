#include "harness/report/scores.h"

#include "common/text.h"

#include <string.h>

const struct hm_fault hm_faults[HM_FAULT_COUNT] = {
    {"wrong", "wrong", 0xC8372D},
    {"gave_up", "gave up", 0xD98E04},
    {"timeout", "hung", 0x6A4FB3},
    {"crashed", "crashed", 0x1C2430},
    {"out_of_memory", "out of memory", 0x1A7FB4},
};

const json_t *hm_case_in(const hm_contest *drill, const hm_contender *contender) {
    for (size_t i = 0; i < drill->entry_count; i++)
        if (drill->entries[i].contender == contender)
            return drill->entries[i].record;
    return NULL;
}

static void add_case(hm_score *score, const json_t *record) {
    const json_t *tally = json_object_get(record, "tally");
    score->problems += json_number_value(json_object_get(tally, "ok"));
    for (size_t i = 0; i < HM_FAULT_COUNT; i++) {
        double count = json_number_value(json_object_get(tally, hm_faults[i].status));
        score->faults[i] += count;
        score->failed += count;
        score->problems += count;
    }
}

hm_score hm_score_of(const json_t *record) {
    hm_score score = {0};
    add_case(&score, record);
    return score;
}

hm_score hm_total_score(const hm_standings *board, const hm_contender *contender) {
    hm_score score = {0};
    for (size_t i = 0; i < board->contest_count; i++)
        add_case(&score, hm_case_in(&board->contests[i], contender));
    return score;
}

hm_phrase hm_say_faults(hm_score score) {
    hm_phrase said = {""};
    for (size_t i = 0; i < HM_FAULT_COUNT; i++) {
        size_t used = strlen(said.text);
        if (score.faults[i] > 0)
            snprintf(said.text + used, sizeof said.text - used, "%s%.20s %s", used ? ", " : "",
                     hm_say_whole(score.faults[i]).text, hm_faults[i].word);
    }
    return said;
}

char *hm_tell_score(hm_score score) {
    hm_phrase problems = hm_say_whole(score.problems);
    if (score.failed == 0)
        return hm_format("failed none of %s problems", problems.text);
    return hm_format("failed %s of %s problems: %s", hm_say_whole(score.failed).text, problems.text,
                     hm_say_faults(score).text);
}

const char *hm_drill_name(const hm_contest *drill) {
    return hm_json_get_text(drill->record, "drill");
}

const json_t *hm_example_of(const json_t *record, size_t fault) {
    return json_object_get(json_object_get(record, "examples"), hm_faults[fault].status);
}
