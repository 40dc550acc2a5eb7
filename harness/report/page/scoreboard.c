#include "harness/report/page/scoreboard.h"

#include "harness/report/charts/canvas.h"
#include "harness/report/page/html.h"
#include "harness/report/scores.h"

#include <math.h>

/// A drill is among the run's inputs, and its source says what its problems are.
static const char *summary_of(const hm_report *report, const hm_contest *drill) {
    const json_t *name = json_array_get(json_object_get(drill->record, "inputs"), 0), *input;
    size_t index;
    json_array_foreach (json_object_get(report->results->run, "inputs"), index, input)
        if (json_equal(json_object_get(input, "name"), name))
            return hm_json_get_text(input, "source");
    return "";
}

static void write_cell(FILE *page, hm_score score) {
    if (!(score.failed > 0)) {
        fputs(score.problems > 0 ? "<td class=\"number clean\">none" : "<td class=\"number\">–",
              page);
        return;
    }
    // By the root, so that one failure in thousands still shows.
    double strength = 0.08 + 0.5 * sqrt(score.failed / score.problems);
    fprintf(page, "<td class=\"number\" style=\"background:#%06x\">",
            hm_tint(hm_faults[0].color, strength));
    for (size_t i = 0; i < HM_FAULT_COUNT; i++)
        if (score.faults[i] > 0)
            hm_html(page, "<div>%s %s</div>", hm_say_whole(score.faults[i]).text,
                    hm_faults[i].word);
}

static void write_row(FILE *page, const hm_report *report, const hm_standings *board,
                      const hm_contest *drill) {
    double problems = 0;
    for (size_t i = 0; i < drill->entry_count; i++)
        problems = fmax(problems, hm_score_of(drill->entries[i].record).problems);
    hm_html(page, "<tr><td class=\"prose\"><b>%s</b> <span class=\"note\">%s</span>",
            hm_drill_name(drill), summary_of(report, drill));
    hm_html(page, "<td class=\"number\">%s", hm_say_whole(problems).text);
    for (size_t i = 0; i < board->contender_count; i++)
        write_cell(page, hm_score_of(hm_case_in(drill, board->contenders[i])));
    hm_html(page, "\n");
}

static void write_examples(FILE *page, const hm_standings *board, const hm_contender *contender) {
    hm_html(page,
            "<details><summary>%s: a failing input for each count</summary>\n"
            "<p class=\"note\">Each command repeats one, from the run's folder.</p>\n",
            contender->name);
    for (const hm_contest *drill = board->contests; drill < board->contests + board->contest_count;
         drill++) {
        for (size_t fault = 0; fault < HM_FAULT_COUNT; fault++) {
            const json_t *example = hm_example_of(hm_case_in(drill, contender), fault);
            if (example)
                hm_html(page, "<p><b>%s, %s:</b> %s</p>\n<pre>%s</pre>\n", hm_drill_name(drill),
                        hm_faults[fault].word, hm_json_get_text(example, "message"),
                        hm_json_get_text(example, "command"));
        }
    }
    hm_html(page, "</details>\n");
}

void hm_write_scoreboard(FILE *page, const hm_report *report, const hm_standings *board) {
    hm_html(page, "<div class=\"scroll\"><table class=\"scores\">\n"
                  "<thead><tr><th>failures by kind<th class=\"number\">problems");
    for (size_t i = 0; i < board->contender_count; i++) {
        hm_html(page, "<th class=\"number\">");
        hm_html_contender(page, board->contenders[i]);
    }
    hm_html(page, "<tbody>\n");
    for (size_t i = 0; i < board->contest_count; i++)
        write_row(page, report, board, &board->contests[i]);
    hm_html(page, "<tr><th>judged to this share of the size<td>");
    for (size_t i = 0; i < board->contender_count; i++)
        hm_html(page, "<td class=\"number\">%s",
                hm_say_round_number(hm_json_get_number(board->contenders[i]->record, "tolerance"))
                    .text);
    hm_html(page, "\n</table></div>\n");
    for (size_t i = 0; i < board->contender_count; i++)
        if (hm_total_score(board, board->contenders[i]).failed > 0)
            write_examples(page, board, board->contenders[i]);
}
