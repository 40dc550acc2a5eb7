/// Everything that is derived from a run's record.
#ifndef HARNESS_RUNS_PUBLISH_H
#define HARNESS_RUNS_PUBLISH_H

#include "harness/runs/folder.h"

/// Writes cases.jsonl, results.csv, the charts and the page. Unless `quiet`, it then prints the
/// tables, even if the disk was full, and says where the page is.
hm_status hm_run_publish(const hm_run *run, json_t *cases, bool quiet, hm_error *error);

/// What `run --json` and `report --json` print.
json_t *hm_run_summary(const hm_run *run, json_t *cases);

#endif
