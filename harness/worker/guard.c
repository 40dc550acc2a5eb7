#include "harness/worker/guard.h"

#include "common/files.h"
#include "common/memory.h"

#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static hm_cursor guarded[8];
static size_t guarded_count;

/// The handler is reset as it is entered, so the fault comes again and ends the process.
static void explain_fault(int signal_number, siginfo_t *fault, void *context) {
    static const char message[] = "\nit wrote to its input, which is read-only\n";
    (void)context;
    for (size_t i = 0; i < guarded_count; i++)
        if ((uintptr_t)fault->si_addr - (uintptr_t)guarded[i].data < guarded[i].size)
            hm_write_all(STDERR_FILENO, message, sizeof message - 1);
    raise(signal_number);
}

hm_cursor hm_guard_map(int descriptor) {
    struct stat file = {0};
    fstat(descriptor, &file);
    size_t size = (size_t)file.st_size;
    hm_cursor mapped = {mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0),
                        size};
    if (mapped.data == MAP_FAILED)
        hm_out_of_memory();
    if (guarded_count < HM_COUNT(guarded))
        guarded[guarded_count++] = mapped;
    struct sigaction action = {.sa_sigaction = explain_fault,
                               .sa_flags = (int)(SA_SIGINFO | SA_RESETHAND)};
    sigaction(SIGSEGV, &action, NULL);
    return mapped;
}
