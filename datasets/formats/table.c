#include "datasets/formats/table.h"

#include "datasets/formats/builder.h"

#include <ctype.h>

enum { MOST_PREAMBLE_LINES = 10000 };

bool hm_table_count_line(const hm_row *row, size_t *count) {
    if (row->filled != 1)
        return false;
    hm_span text = row->fields[0].text;
    hm_scanner digits = {.at = text.start, .end = text.start + text.length};
    int64_t number;
    if (!hm_scan_digits(&digits, &number) || digits.at != digits.end || number < 0)
        return false;
    *count = (size_t)number;
    return true;
}

/// Takes the next run of letters and digits from a column's name.
static hm_span take_word(hm_span *name) {
    const char *at = name->start, *end = at + name->length;
    while (at < end && !isalnum((unsigned char)*at))
        at++;
    const char *start = at;
    while (at < end && isalnum((unsigned char)*at))
        at++;
    *name = (hm_span){at, (size_t)(end - at)};
    return (hm_span){start, (size_t)(at - start)};
}

/// How surely a name, such as "X", "x [mm]", "pos_x" or "Easting", means a kind of column; or 0.
static int likeness(hm_span name, int kind) {
    static const struct {
        const char *whole, *after_prefix, *synonyms;
    } names[HM_COLUMN_KINDS] = {
        {"x", "x 0", "easting east px posx xpos xcoord"},
        {"y", "y 1", "northing north py posy ypos ycoord"},
        {"z", "z 2", "elevation elev height altitude alt depth h pz posz zpos zcoord"},
        {HM_LABEL_NAMES},
        {HM_VALUE_NAMES},
    };
    if (hm_span_among(name, names[kind].whole))
        return 4;
    if (kind > HM_COLUMN_Z)
        return 0;
    hm_span first = take_word(&name), second = take_word(&name);
    if (hm_span_among(first, names[kind].whole))
        return 3;
    if (hm_span_among(first, "p pos position point points coord coordinate location vertex"))
        return hm_span_among(second, names[kind].after_prefix) ? 2 : 0;
    return hm_span_among(first, names[kind].synonyms);
}

/// Splits a line as a header. Between blanks, a unit in brackets is no column of its own.
static void split_names(hm_scanner line, char separator, hm_row *names) {
    if (hm_row_is_comment(line)) {
        hm_scan_line_ends(&line);
        // "#,x,y,z" numbers its rows.
        bool names_a_column = separator != ' ' && line.at + 1 < line.end && line.at[1] == separator;
        while (!names_a_column && hm_row_comment_mark(&line) > 0)
            line.at += hm_row_comment_mark(&line);
    }
    hm_scanner by_blanks = line;
    hm_row_split(&line, separator, names);
    if (separator == '\t' && names->filled == 1) {
        separator = ' ';
        hm_row_split(&by_blanks, separator, names);
    }
    if (separator != ' ' || names->count > HM_MOST_FIELDS)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        hm_span name = names->fields[i].text;
        if (!hm_span_begins(name, "(") && !hm_span_begins(name, "["))
            names->fields[kept++] = names->fields[i];
    }
    names->count = names->filled = kept;
}

static void name_columns(const hm_row *names, hm_table *table) {
    for (int kind = 0; kind < HM_COLUMN_KINDS; kind++) {
        int best = 0;
        table->column[kind] = -1;
        for (size_t i = 0; i < names->count && i < HM_MOST_FIELDS; i++) {
            int score = likeness(names->fields[i].text, kind);
            if (score > best) {
                best = score;
                table->column[kind] = (int)i;
            }
        }
    }
    table->named = table->column[HM_COLUMN_X] >= 0 && table->column[HM_COLUMN_Y] >= 0;
}

/// The position of the first number from `from` on, or the row's length.
static size_t next_number(const hm_row *row, size_t from) {
    while (from < row->filled && from < HM_MOST_FIELDS && !row->fields[from].is_number)
        from++;
    return from;
}

/// With no names to go by, the coordinates are the first numbers.
static void count_off_columns(const hm_row *row, size_t from, hm_table *table) {
    size_t x = next_number(row, from);
    table->named = false;
    table->column[HM_COLUMN_X] = (int)x;
    table->column[HM_COLUMN_Y] = (int)x + 1;
    table->column[HM_COLUMN_Z] = x + 2 < row->filled ? (int)x + 2 : -1;
    table->column[HM_COLUMN_LABEL] = table->column[HM_COLUMN_VALUE] = -1;
}

/// A title may hold numbers too, so a row must open with them, or be followed by its like.
static bool is_first_row(const hm_row *row, char separator, hm_scanner rest) {
    if (row->numbers < 2)
        return false;
    if (row->fields[0].is_number && row->fields[1].is_number)
        return true;
    hm_row next;
    next.filled = 0;
    while (next.filled == 0 && hm_row_seek(&rest)) {
        bool is_comment = hm_row_is_comment(rest);
        hm_row_split(&rest, separator, &next);
        next.filled = is_comment ? 0 : next.filled;
    }
    return next.filled == 0 ||
           (next.count == row->count && next_number(&next, 0) == next_number(row, 0));
}

static bool is_index_name(hm_span name) {
    return name.length == 0 || hm_span_among(name, "# id index idx i n no nr row point");
}

/// Takes a line before the first row as a header or a title, unless it may be a damaged row.
static hm_status read_heading(hm_scanner line, const hm_row *row, hm_table *table,
                              hm_error *error) {
    hm_row names;
    split_names(line, table->separator, &names);
    bool fits = names.count >= row->filled && names.filled <= row->count;
    hm_table reading = *table;
    name_columns(&names, &reading);
    size_t count;
    if (reading.named && fits)
        *table = reading;
    else if (names.filled == 0 || hm_row_is_comment(line) || hm_table_count_line(&names, &count))
        return HM_OK;
    else if (reading.named && names.numbers == 0)
        return HM_FAIL_AT(&line, error,
                          "the header names %zu columns, but the rows have %zu; give each column "
                          "one name, or choose by number, as in --columns 1,2,3",
                          names.filled, row->filled);
    else if (names.numbers > 0 && (fits || table->named || names.numbers == names.filled))
        return HM_FAIL_AT(&line, error,
                          "this is neither a header nor a whole row of numbers; mend it, or put # "
                          "before it");
    else if (fits && !table->named && row->numbers > 2 && is_index_name(names.fields[0].text))
        count_off_columns(row, 1, table);
    return HM_OK;
}

static hm_status read_headings(hm_scanner line, const char *end, const hm_row *row, hm_table *table,
                               hm_error *error) {
    table->width = row->count;
    count_off_columns(row, 0, table);
    for (; hm_row_seek(&line) && line.at < end; hm_scan_skip_line(&line))
        HM_TRY(read_heading(line, row, table, error));
    return HM_OK;
}

/// With the columns chosen, lines before the first row matter only for their names.
static hm_status read_chosen(hm_scanner line, const hm_scanner *first_row, const hm_row *row,
                             hm_table *table, hm_error *error) {
    hm_row header = {0}, names;
    for (; hm_row_seek(&line) && line.at < first_row->at; hm_scan_skip_line(&line)) {
        split_names(line, table->separator, &names);
        if (names.count >= row->filled && names.filled <= row->count)
            header = names;
    }
    table->width = row->count;
    return hm_table_choose(first_row, &header, table, error);
}

hm_status hm_table_survey(hm_scanner *scanner, hm_table *table, hm_error *error) {
    *table = (hm_table){0};
    hm_scanner start = *scanner, line = start;
    for (int i = 0; i < MOST_PREAMBLE_LINES && hm_row_seek(&line); i++) {
        *scanner = line;
        hm_row row;
        table->separator = hm_row_split_best(&line, &row);
        if (hm_row_is_comment(*scanner))
            continue;
        if (is_first_row(&row, table->separator, line))
            return scanner->file->columns ? read_chosen(start, scanner, &row, table, error)
                                          : read_headings(start, scanner->at, &row, table, error);
        if (hm_table_count_line(&row, &table->count))
            table->has_count = true;
        table->title_count++;
    }
    return HM_FAIL(error, HM_INVALID,
                   "%s: holds no rows of two or more numbers; write a point a line, as 'x y z'",
                   scanner->file->path);
}
