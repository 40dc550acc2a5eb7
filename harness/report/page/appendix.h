/// The parts of the page that are there to be looked up.
#ifndef HARNESS_REPORT_PAGE_APPENDIX_H
#define HARNESS_REPORT_PAGE_APPENDIX_H

#include "harness/report/standings.h"

/// The ranked tables, every race, and every case that has no rank.
void hm_appendix_tables(FILE *page, const hm_report *report);

/// What each module and metric is.
void hm_appendix_glossary(FILE *page, const hm_report *report);

/// The bodies, with their sources and licences.
void hm_appendix_inputs(FILE *page, const hm_report *report);

/// The command, the program and the machines.
void hm_appendix_provenance(FILE *page, const hm_report *report);

#endif
