#include "harness/runs/lines.h"

#include "common/files.h"
#include "common/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

hm_status hm_lines_read(const char *path, json_t *array, hm_error *error) {
    FILE *stream = fopen(path, "re");
    if (!stream)
        return errno == ENOENT ? HM_OK : HM_FAIL_ERRNO(error, "read", path);
    hm_status status = HM_OK;
    char *line = NULL;
    size_t capacity = 0, number = 0;
    for (ssize_t length; status == HM_OK && (length = getline(&line, &capacity, stream)) > 0;) {
        number++;
        if (strspn(line, " \t\r\n") == (size_t)length || line[length - 1] != '\n')
            continue;
        json_t *object = json_loadb(line, (size_t)length, 0, NULL);
        if (json_is_object(object))
            json_array_append(array, object);
        else
            status =
                HM_FAIL(error, HM_INVALID,
                        "%s:%zu: the line is damaged; delete it to keep the rest", path, number);
        json_decref(object);
    }
    if (status == HM_OK && ferror(stream))
        status = HM_FAIL_ERRNO(error, "read", path);
    free(line);
    fclose(stream);
    return status;
}

hm_status hm_lines_write(const char *path, const json_t *array, hm_error *error) {
    hm_output output;
    HM_TRY(hm_output_open(&output, path, error));
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_dumpf(json_array_get(array, i), output.stream, JSON_COMPACT);
        fputc('\n', output.stream);
    }
    return hm_output_commit(&output, error);
}

static bool cut_torn_line(int file) {
    off_t size = lseek(file, 0, SEEK_END), end = size;
    for (char last; end > 0 && pread(file, &last, 1, end - 1) == 1 && last != '\n';)
        end--;
    return end == size || ftruncate(file, end) == 0;
}

hm_status hm_lines_append(const char *path, const json_t *object, hm_error *error) {
    int file = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0)
        return HM_FAIL_ERRNO(error, "write", path);
    char *line = json_dumps(object, JSON_COMPACT);
    hm_append_text(&line, "\n");
    bool written = cut_torn_line(file) && hm_write_all(file, line, strlen(line));
    hm_status status = written ? HM_OK : HM_FAIL_ERRNO(error, "write", path);
    free(line);
    if (close(file) != 0 && status == HM_OK)
        status = HM_FAIL_ERRNO(error, "write", path);
    return status;
}
