/// The Point Cloud Library's PCD: text, binary or compressed. The holes of an organised cloud are
/// NaN, and are dropped like any other. VIEWPOINT places the sensor, not the points.
#include "datasets/formats/format.h"
#include "datasets/formats/pcd_header.h"

#include <lzf.h>
#include <stdlib.h>

/// At best, three bytes of LZF stand for 264.
enum { MOST_LZF_EXPANSION = 88 };

static hm_status read_line(hm_scanner *scanner, const hm_pcd_header *header, hm_builder *builder,
                           hm_error *error) {
    double numbers[HM_COLUMN_KINDS] = {0};
    for (size_t i = 0; i < header->field_count; i++) {
        const hm_pcd_field *field = &header->fields[i];
        for (size_t k = 0; k < field->count; k++)
            if (field->kind == HM_COLUMN_KINDS ? hm_scan_word(scanner).length == 0
                                               : !hm_scan_number(scanner, &numbers[field->kind]))
                return HM_FAIL_EXPECTED(scanner, error, "a number");
    }
    if (!hm_scan_line_ends(scanner))
        return HM_FAIL_EXPECTED(scanner, error, "no more than the header declares");
    hm_builder_add_point(
        builder, (hm_vec3){numbers[HM_COLUMN_X], numbers[HM_COLUMN_Y], numbers[HM_COLUMN_Z]});
    if (header->has[HM_COLUMN_LABEL])
        hm_builder_add_label(builder, numbers[HM_COLUMN_LABEL]);
    if (header->has[HM_COLUMN_VALUE])
        hm_builder_add_value(builder, numbers[HM_COLUMN_VALUE]);
    return HM_OK;
}

static hm_status read_text(hm_scanner *scanner, const hm_pcd_header *header, hm_builder *builder,
                           hm_error *error) {
    for (size_t i = 0; i < header->point_count; i++) {
        if (!hm_scan_seek_word(scanner))
            return HM_FAIL_AT(scanner, error,
                              "the file ends after %zu of the header's %zu points; it is "
                              "truncated, so copy or export it again",
                              i, header->point_count);
        HM_TRY(read_line(scanner, header, builder, error));
    }
    if (hm_scan_seek_word(scanner) && *scanner->at != '\0')
        return HM_FAIL_AT(scanner, error, "more follows the header's %zu points; mend POINTS",
                          header->point_count);
    return HM_OK;
}

/// Places the columns within one record, and returns its size.
static size_t lay_out(const hm_pcd_header *header, bool with_padding, hm_column *columns) {
    size_t size = 0;
    for (size_t i = 0; i < header->field_count; i++) {
        const hm_pcd_field *field = &header->fields[i];
        if (field->kind != HM_COLUMN_KINDS)
            columns[field->kind] = (hm_column){field->type, size};
        if (with_padding || !field->is_padding)
            size += field->count * field->type.size;
    }
    for (int kind = 0; kind < HM_COLUMN_KINDS; kind++)
        columns[kind].stride = size;
    return size;
}

static hm_status read_binary(const hm_scanner *data, const hm_pcd_header *header,
                             hm_builder *builder, hm_error *error) {
    hm_column columns[HM_COLUMN_KINDS] = {0};
    HM_TRY(hm_records_check(data, header->point_count, lay_out(header, true, columns), error));
    hm_columns_read(data->at, columns, header->point_count, builder);
    return HM_OK;
}

/// Places the columns one after another, if that takes just `size` bytes.
static bool lay_out_by_field(const hm_pcd_header *header, bool with_padding, size_t size,
                             hm_column *columns) {
    size_t needed;
    if (__builtin_mul_overflow(header->point_count, lay_out(header, with_padding, columns),
                               &needed))
        return false;
    for (int kind = 0; kind < HM_COLUMN_KINDS; kind++) {
        columns[kind].offset *= header->point_count;
        columns[kind].stride = columns[kind].type.size;
    }
    return needed == size;
}

/// The sizes before and after expansion come first, and then the LZF stream.
static hm_status read_compressed(const hm_scanner *data, const hm_pcd_header *header,
                                 hm_builder *builder, hm_error *error) {
    const hm_file *file = data->file;
    size_t start = (size_t)(data->at - file->bytes), left = file->size - start;
    if (left < 8 || hm_load_bits(data->at, 4, false) > left - 8)
        return HM_FAIL_AT_BYTE(file, file->size, error,
                               "the compressed data ends early; the file is truncated, so copy or "
                               "export it again");
    size_t stored = hm_load_bits(data->at, 4, false), size = hm_load_bits(data->at + 4, 4, false);

    // Writers differ on whether padding is compressed along with the rest.
    hm_column columns[HM_COLUMN_KINDS] = {0};
    if (size > MOST_LZF_EXPANSION * stored || !(lay_out_by_field(header, true, size, columns) ||
                                                lay_out_by_field(header, false, size, columns)))
        return HM_FAIL_AT_BYTE(file, start, error,
                               "%zu bytes, compressed to %zu, cannot be the header's %zu points; "
                               "the file is damaged, so copy or export it again",
                               size, stored, header->point_count);
    if (size == 0)
        return HM_OK;
    char *plain = malloc(size);
    if (!plain)
        return HM_FAIL_MEMORY_IN(file, error);
    bool whole = lzf_decompress(data->at + 8, (unsigned)stored, plain, (unsigned)size) == size;
    if (whole)
        hm_columns_read(plain, columns, header->point_count, builder);
    free(plain);
    return whole ? HM_OK
                 : HM_FAIL_AT_BYTE(file, start + 8, error,
                                   "the compressed data is damaged; copy or export the file again");
}

static hm_status read(const hm_file *file, hm_builder *builder, hm_error *error) {
    hm_scanner scanner = hm_scanner_of(file);
    hm_pcd_header header;
    hm_status status = hm_pcd_header_read(&scanner, &header, error);
    if (status == HM_OK && header.encoding == HM_PCD_TEXT)
        status = read_text(&scanner, &header, builder, error);
    else if (status == HM_OK && header.encoding == HM_PCD_BINARY)
        status = read_binary(&scanner, &header, builder, error);
    else if (status == HM_OK)
        status = read_compressed(&scanner, &header, builder, error);
    free(header.fields);
    return status;
}

const hm_file_format hm_format_pcd = {"PCD", "pcd", hm_pcd_header_begins, read};
