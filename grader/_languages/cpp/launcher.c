/* Starts a program for the sandbox's supervisor, which loads this as a library.
 *
 * It takes the steps of `Supervisor.become`, but after vfork. A fork of Python costs about as much
 * as all the rest of a small case, and Python's own ways round that cannot set limits.
 */
#define _GNU_SOURCE
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* `limits` is pairs of a resource and its limit, ended by -1. Gives the process id, or 0 if the
 * program was not started. */
int launch(const char *program, char *const argv[], char *const environment[], const char *folder,
           const int streams[3], const long limits[]) {
    volatile int failed = 0; /* the child shares our memory until it is the program */
    pid_t child = vfork();
    if (child == 0) {
        int is_ready = setsid() >= 0 && chdir(folder) == 0;
        if (is_ready && isatty(streams[0])) is_ready = ioctl(streams[0], TIOCSCTTY, 0) == 0;
        for (int number = 0; is_ready && number < 3; number++)
            is_ready = dup2(streams[number], number) == number;
        for (const long *pair = limits; is_ready && pair[0] >= 0; pair += 2) {
            struct rlimit limit = {pair[1], pair[1]};
            is_ready = setrlimit(pair[0], &limit) == 0;
        }
        if (is_ready) execve(program, argv, environment);
        failed = 1;
        _exit(127);
    }
    if (child < 0) return 0;
    if (failed) waitpid(child, NULL, 0);
    return failed ? 0 : child;
}
