/// Modules that misbehave as programs, whatever their geometry.
#include "fit_module.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

_Noreturn static void wait_forever(void) {
    for (;;)
        pause();
}

FIT(crashes) {
    raise(SIGSEGV);
    return HM_OK;
}

FIT(aborts) {
    fputs("its last words\n", stderr);
    abort();
}

FIT(exits) {
    exit(0);
}

FIT(hangs) {
    wait_forever();
}

/// Stops at 1 GiB, so that a broken limit fails the test and not the machine.
FIT(eats_memory) {
    for (int block = 0; block < 64; block++)
        if (mmap(NULL, 16 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE,
                 -1, 0) == MAP_FAILED)
            break;
    return aabb(body, shape);
}

FIT(writes_to_its_input) {
    ((hm_vec3 *)body->points.data)->x = 0;
    return aabb(body, shape);
}

/// Later calls get their points from other memory than the first.
FIT(writes_to_a_later_input) {
    static int calls;
    if (++calls == 2)
        ((hm_vec3 *)body->points.data)->x = 0;
    return aabb(body, shape);
}

FIT(gives_up) {
    snprintf(call->message, sizeof call->message, "too many steps \xFF\033[2J");
    return HM_GAVE_UP;
}

FIT(finds_no_memory) {
    return HM_NO_MEMORY;
}

FIT(declines) {
    return HM_UNSUPPORTED;
}

/// Prints more than a pipe holds.
FIT(chatters) {
    for (int line = 0; line < 10000; line++)
        puts("chatter, chatter");
    return aabb(body, shape);
}

/// Counts its workers in the file `visits`. The third writes its id to `stalled`, and hangs.
FIT(stalls_once) {
    static bool counted;
    if (!counted) {
        counted = true;
        FILE *visits = fopen("visits", "a");
        if (!visits)
            abort();
        fputc('x', visits);
        long count = ftell(visits);
        fclose(visits);
        FILE *stalled = count == 3 ? fopen("stalled", "w") : NULL;
        if (stalled) {
            fprintf(stalled, "%d\n", (int)getpid());
            fclose(stalled);
            wait_forever();
        }
    }
    return aabb(body, shape);
}

/// Right in the first worker, which leaves the file `visited`, and wrong in the rest.
FIT(goes_wrong_later) {
    static bool decided, is_later;
    if (!decided) {
        decided = true;
        FILE *mark = fopen("visited", "wx");
        is_later = !mark;
        if (mark)
            fclose(mark);
    }
    return grown_aabb(body, shape, is_later ? 0.5 : 0);
}

HM_PLUGIN(&crashes.info, &aborts.info, &exits.info, &hangs.info, &eats_memory.info,
          &writes_to_its_input.info, &writes_to_a_later_input.info, &gives_up.info,
          &finds_no_memory.info, &declines.info, &chatters.info, &stalls_once.info,
          &goes_wrong_later.info)
