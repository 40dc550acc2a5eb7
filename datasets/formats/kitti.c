/// KITTI's lidar scans: x, y, z and reflectance as 32-bit floats, to which nuScenes adds a fifth.
/// There is no header, and many other files are named .bin, so the numbers must look the part.
#include "common/files.h"
#include "datasets/formats/columns.h"
#include "datasets/formats/format.h"

#include <math.h>

enum { REFLECTANCE = 3, SAMPLED_POINTS = 4096 };

static const hm_scalar single = {HM_FLOATING, sizeof(float)};

/// Other bytes, read as floats, have wild exponents. Other widths put coordinates, which have
/// both signs around a sensor, in the reflectance's place.
static bool is_plausible(double number, size_t column) {
    if (column > REFLECTANCE || number == 0 || isnan(number))
        return true;
    return fabs(number) > 1e-30 && fabs(number) < 1e9 && (column != REFLECTANCE || number > 0);
}

static bool has_width(const hm_file *file, size_t width) {
    size_t record_size = width * single.size, count = file->size / record_size;
    if (file->size % record_size != 0)
        return false;
    for (size_t i = 0; i < count; i += 1 + count / SAMPLED_POINTS) {
        const char *record = file->bytes + i * record_size;
        for (size_t column = 0; column < width; column++)
            if (!is_plausible(hm_load_scalar(record + column * single.size, single, false), column))
                return false;
    }
    return true;
}

/// How many numbers a point has, or 0 if the file is no scan.
static size_t width_of(const hm_file *file) {
    if (strcasestr(hm_file_name(file->path), ".pcd.bin") && has_width(file, 5))
        return 5;
    return has_width(file, 4) ? 4 : has_width(file, 5) ? 5 : 0;
}

/// A scan's first bytes may by chance be another kind of file's mark.
static bool recognize(const hm_file *file) {
    return hm_has_inner_extension(file->path, "bin") && !hm_is_text(file) && width_of(file) != 0;
}

static hm_status read(const hm_file *file, hm_builder *builder, hm_error *error) {
    size_t record_size = width_of(file) * single.size;
    if (record_size == 0)
        return HM_FAIL(error, HM_INVALID,
                       "%s: its %zu bytes are not a KITTI scan's rows of x, y, z and reflectance "
                       "as 32-bit floats; if it is not truncated, save its points with numpy.save",
                       file->path, file->size);
    hm_column columns[HM_COLUMN_KINDS] = {0};
    for (size_t axis = 0; axis < 3; axis++)
        columns[axis] = (hm_column){single, axis * single.size, record_size};
    hm_columns_read(file->bytes, columns, file->size / record_size, builder);
    return HM_OK;
}

const hm_file_format hm_format_kitti = {"KITTI", "bin", recognize, read};
