#include "datasets/confine.h"

#include "common/files.h"
#include "common/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/// What the child sends before its bodies.
typedef struct {
    hm_status status;
    hm_error error;
    size_t body_count;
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

/// A block is its size, which is 0 for NULL, and then its bytes.
static void send_block(FILE *parent, const void *bytes, size_t size) {
    fwrite(&(size_t){bytes ? size : 0}, sizeof size, 1, parent);
    if (bytes)
        fwrite(bytes, 1, size, parent);
}

static void send_model(FILE *parent, const hm_model *model) {
    const char *texts[] = {model->name,    model->input, model->source,
                           model->license, model->units, model->link};
    fwrite(model, sizeof *model, 1, parent);
    for (size_t i = 0; i < HM_COUNT(texts); i++)
        send_block(parent, texts[i], texts[i] ? strlen(texts[i]) + 1 : 0);
    send_block(parent, model->points, model->point_count * sizeof *model->points);
    send_block(parent, model->triangles, model->triangle_count * sizeof *model->triangles);
    send_block(parent, model->labels, model->point_count * sizeof *model->labels);
    send_block(parent, model->values, model->point_count * sizeof *model->values);
}

_Noreturn static void read_and_send(const hm_confined_reader *reader, FILE *parent) {
    confine(reader);
    hm_dataset dataset = {0};
    summary sent = {0};
    sent.status = reader->read(reader->context, &dataset, &sent.error);
    sent.body_count = sent.status == HM_OK ? dataset.count : 0;
    alarm(0); // From here on, the pace is the parent's.
    fwrite(&sent, sizeof sent, 1, parent);
    for (size_t i = 0; i < sent.body_count; i++) {
        send_model(parent, &dataset.models[i]);
        hm_model_free(&dataset.models[i]);
    }
    _exit(fflush(parent) != 0);
}

typedef struct {
    FILE *stream;
    hm_status status; ///< HM_GAVE_UP once the child falls silent.
} channel;

static bool receive_bytes(channel *child, void *bytes, size_t size) {
    if (child->status == HM_OK && fread(bytes, size, 1, child->stream) != 1)
        child->status = HM_GAVE_UP;
    return child->status == HM_OK;
}

static void *receive_block(channel *child) {
    size_t size;
    if (!receive_bytes(child, &size, sizeof size) || size == 0)
        return NULL;
    void *bytes = malloc(size);
    if (!bytes)
        child->status = HM_NO_MEMORY;
    receive_bytes(child, bytes, size);
    return bytes;
}

/// Replaces every pointer that the child sent, even after a failure.
static void receive_model(channel *child, hm_model *model) {
    char **texts[] = {&model->name,    &model->input, &model->source,
                      &model->license, &model->units, &model->link};
    receive_bytes(child, model, sizeof *model);
    for (size_t i = 0; i < HM_COUNT(texts); i++)
        *texts[i] = receive_block(child);
    model->points = receive_block(child);
    model->triangles = receive_block(child);
    model->labels = receive_block(child);
    model->values = receive_block(child);
}

static hm_status receive(channel *child, hm_dataset *dataset, hm_error *error) {
    summary sent;
    if (!receive_bytes(child, &sent, sizeof sent))
        return HM_GAVE_UP;
    if (sent.status != HM_OK)
        return HM_FAIL(error, sent.status, "%s", sent.error.message);
    for (size_t i = 0; i < sent.body_count && child->status == HM_OK; i++)
        receive_model(child, HM_APPEND(dataset->models, dataset->count));
    return child->status == HM_NO_MEMORY ? HM_FAIL_MEMORY(error) : child->status;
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

static FILE *stream_of(int descriptor, const char *mode) {
    FILE *stream = fdopen(descriptor, mode);
    if (!stream)
        hm_out_of_memory();
    return stream;
}

hm_status hm_read_confined(const hm_confined_reader *reader, hm_dataset *dataset, hm_error *error) {
    int ends[2], ending = 0;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_to_start(error);
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20); // Fewer turns, where the kernel allows it.
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        read_and_send(reader, stream_of(ends[1], "w"));
    }
    close(ends[1]);
    size_t count_before = dataset->count;
    channel from_child = {stream_of(ends[0], "r")};
    hm_status status = child < 0 ? fail_to_start(error) : receive(&from_child, dataset, error);
    fclose(from_child.stream);
    if (child > 0)
        TEMP_FAILURE_RETRY(waitpid(child, &ending, 0));
    if (status == HM_GAVE_UP)
        explain_death(ending, reader->seconds, error);
    if (status != HM_OK)
        hm_dataset_truncate(dataset, count_before);
    return status;
}
