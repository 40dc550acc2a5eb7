/// Times the readers beside a plain read() and a plain strtod() loop; scripts/read-speed runs it.
///   read-speed FOLDER POINTS [SAMPLE...]
#include "common/files.h"
#include "common/text.h"
#include "datasets/input.h"
#include "tests/speed/samples.h"

#include <hullmark/vector.h>

#include <err.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 5, BAD_USAGE = 2 };

/// The least of each over the rounds.
typedef struct {
    double load, read, strtod; ///< In seconds.
    double peak_bytes;
} costs;

/// The process's own time, in the kernel too, which other work on the machine disturbs least.
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static FILE *open_stream(const char *path, const char *mode) {
    FILE *stream = fopen(path, mode);
    if (!stream)
        err(EXIT_FAILURE, "%s", path);
    return stream;
}

/// Not every sandbox lets a process do this.
static bool forget_peak(void) {
    FILE *stream = fopen("/proc/self/clear_refs", "w");
    if (!stream)
        return false;
    fputs("5", stream);
    return fclose(stream) == 0;
}

static double peak_bytes(void) {
    FILE *stream = open_stream("/proc/self/status", "r");
    double kibibytes = NAN;
    for (char line[256]; fgets(line, sizeof line, stream);)
        if (strncmp(line, "VmHWM:", 6) == 0)
            kibibytes = strtod(line + 6, NULL);
    fclose(stream);
    return 1024 * kibibytes;
}

/// A mesh is compared by its corners' places, since STL's points come in the order of first use.
static bool is_right(const sample *kind, size_t point_count, const hm_model *model) {
    bool right = model->point_count == point_count &&
                 model->triangle_count == sample_triangle_count(kind, point_count);
    for (size_t i = 0; right && !kind->is_mesh && i < point_count; i++)
        right = hm_equal(model->points[i], sample_point(kind, i));
    for (size_t i = 0; right && i < 3 * model->triangle_count; i++)
        right = hm_equal(model->points[model->triangles[i / 3].corner[i % 3]],
                         sample_point(kind, sample_triangle(i / 3).corner[i % 3]));
    return right;
}

static void time_load(const char *path, const sample *kind, size_t point_count, costs *least) {
    hm_dataset dataset = {0};
    hm_error error;
    bool knows_peak = forget_peak();
    double start = now();
    if (hm_input_load(path, NULL, (hm_reading){0}, &dataset, &error) != HM_OK)
        errx(EXIT_FAILURE, "%s", error.message);
    least->load = fmin(least->load, now() - start);
    least->peak_bytes = knows_peak ? fmin(least->peak_bytes, peak_bytes()) : NAN;
    if (!is_right(kind, point_count, dataset.models))
        errx(EXIT_FAILURE, "%s was misread", path);
    hm_dataset_free(&dataset);
}

/// As cat reads: through one small buffer, keeping nothing.
static void time_read(const char *path, costs *least) {
    static char buffer[1 << 17];
    double start = now();
    int descriptor = open(path, O_RDONLY);
    ssize_t length = descriptor < 0 ? -1 : 1;
    while (length > 0)
        length = read(descriptor, buffer, sizeof buffer);
    if (length < 0)
        err(EXIT_FAILURE, "%s", path);
    close(descriptor);
    least->read = fmin(least->read, now() - start);
}

/// The text is in memory before the clock starts, and the numbers are not kept.
static void time_strtod(const char *path, costs *least) {
    char *text;
    size_t size;
    hm_error error;
    if (hm_read_file(path, SIZE_MAX / 2, &text, &size, &error) != HM_OK)
        errx(EXIT_FAILURE, "%s", error.message);
    double start = now(), sum = 0;
    for (char *at = text; *at; at += *at != '\0')
        if (*at == '-' || (*at >= '0' && *at <= '9'))
            sum += strtod(at, &at);
    least->strtod = fmin(least->strtod, now() - start);
    if (!isfinite(sum))
        errx(EXIT_FAILURE, "strtod() misread %s", path);
    free(text);
}

static double write_sample(const char *path, const sample *kind, size_t point_count) {
    FILE *stream = open_stream(path, "w");
    kind->write(kind, point_count, stream);
    double size = (double)ftell(stream);
    if (ferror(stream) || fclose(stream) != 0)
        err(EXIT_FAILURE, "%s", path);
    return size;
}

static void measure(const char *folder, const sample *kind, size_t point_count) {
    char *path = hm_path_from(folder, kind->name);
    double megabytes = write_sample(path, kind, point_count) / 1e6, points = (double)point_count;
    bool is_text = sample_is_text(kind);
    costs least = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        time_load(path, kind, point_count, &least);
        time_read(path, &least);
        if (is_text)
            time_strtod(path, &least);
    }
    unlink(path);
    free(path);

    double rate = megabytes / least.load, plain = is_text ? least.strtod : least.read;
    double ratio = plain / least.load;
    bool is_met = is_text ? rate >= 200 || ratio >= 3 : rate >= 1000 || ratio >= 0.5;
    printf("%-15s %7.1f %7.0f  %-7s %7.0f %6.2f  %-6s %9.1f %12.1f\n", kind->name, megabytes, rate,
           is_text ? "strtod" : "read", megabytes / plain, ratio, is_met ? "met" : "missed",
           1e9 * least.load / points, least.peak_bytes / points);
    fflush(stdout);
}

static const sample *sample_named(const char *name) {
    for (const sample *kind = samples; kind->name; kind++)
        if (strcmp(kind->name, name) == 0)
            return kind;
    errx(BAD_USAGE, "there is no sample '%s'; name none to see them all", name);
}

int main(int argc, char **argv) {
    double points;
    if (argc < 3 || !hm_parse_number(argv[2], &points) || points < SAMPLE_LEAST_POINTS ||
        points > 1e9)
        errx(BAD_USAGE, "give a folder, then from %d to 1e9 points", SAMPLE_LEAST_POINTS);
    // A fixed threshold keeps malloc() from handing a round the pages that the last one paid for.
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
    printf("%-15s %7s %7s  %-7s %7s %6s  %-6s %9s %12s\n", "sample", "MB", "MB/s", "beside", "MB/s",
           "ratio", "goal", "ns/point", "bytes/point");
    for (int i = 3; i < argc; i++)
        measure(argv[1], sample_named(argv[i]), (size_t)points);
    for (const sample *kind = samples; argc == 3 && kind->name; kind++)
        measure(argv[1], kind, (size_t)points);
    return 0;
}
