#include "datasets/scenes/confine.h"

#include "common/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/// What the child sends before its points and its triangles.
typedef struct {
    hm_status status;
    hm_error error;
    size_t point_count, triangle_count, dropped;
} summary;

/// The limit counts from what is mapped already, which under a sanitizer is terabytes.
static void limit_growth(size_t bytes) {
    char *pages;
    size_t length;
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 ||
        hm_read_file("/proc/self/statm", 4096, &pages, &length, &(hm_error){0}) != HM_OK)
        return;
    rlim_t most = strtoul(pages, NULL, 10) * (unsigned)getpagesize() + bytes;
    free(pages);
    if (most < limit.rlim_cur)
        setrlimit(RLIMIT_AS, &(struct rlimit){most, limit.rlim_max});
}

static void confine(const hm_confined_reader *reader) {
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    limit_growth(reader->bytes);
    signal(SIGALRM, SIG_DFL);
    alarm(reader->seconds);
}

_Noreturn static void read_and_send(const hm_confined_reader *reader, int parent) {
    confine(reader);
    hm_model model = {0};
    hm_error error = {0};
    hm_status status = reader->read(reader->context, &model, &error);
    summary sent = {status, error, model.point_count, model.triangle_count, model.dropped};
    _exit(!(hm_write_all(parent, &sent, sizeof sent) &&
            hm_write_all(parent, model.points, model.point_count * sizeof(hm_vec3)) &&
            hm_write_all(parent, model.triangles, model.triangle_count * sizeof(hm_triangle))));
}

static bool read_all(int descriptor, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = read(descriptor, (char *)bytes + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

/// HM_GAVE_UP, with no message, if the child falls silent.
static hm_status receive(int child, hm_model *model, hm_error *error) {
    summary sent;
    if (!read_all(child, &sent, sizeof sent))
        return HM_GAVE_UP;
    if (sent.status != HM_OK)
        return HM_FAIL(error, sent.status, "%s", sent.error.message);
    *model = (hm_model){
        .points = calloc(sent.point_count, sizeof(hm_vec3)),
        .point_count = sent.point_count,
        .triangles = sent.triangle_count ? calloc(sent.triangle_count, sizeof(hm_triangle)) : NULL,
        .triangle_count = sent.triangle_count,
        .dropped = sent.dropped,
    };
    if (!model->points || (sent.triangle_count && !model->triangles))
        return HM_FAIL_MEMORY(error);
    bool whole = read_all(child, model->points, sent.point_count * sizeof(hm_vec3)) &&
                 read_all(child, model->triangles, sent.triangle_count * sizeof(hm_triangle));
    return whole ? HM_OK : HM_GAVE_UP;
}

static void explain_death(int ending, unsigned seconds, hm_error *error) {
    if (!WIFSIGNALED(ending))
        hm_error_set(error, "crashed");
    else if (WTERMSIG(ending) == SIGALRM)
        hm_error_set(error, "took more than %u s", seconds);
    else
        hm_error_set(error, "crashed (%s)", strsignal(WTERMSIG(ending)));
}

static hm_status fail_to_start(hm_error *error) {
    return HM_FAIL(error, HM_SYSTEM, "cannot start a process to read it: %s", strerror(errno));
}

hm_status hm_read_confined(const hm_confined_reader *reader, hm_model *model, hm_error *error) {
    *model = (hm_model){0};
    int ends[2], ending = 0;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_to_start(error);
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        read_and_send(reader, ends[1]);
    }
    close(ends[1]);
    hm_status status = child < 0 ? fail_to_start(error) : receive(ends[0], model, error);
    close(ends[0]);
    if (child > 0)
        TEMP_FAILURE_RETRY(waitpid(child, &ending, 0));
    if (status == HM_GAVE_UP)
        explain_death(ending, reader->seconds, error);
    if (status != HM_OK)
        hm_model_free(model);
    return status;
}
