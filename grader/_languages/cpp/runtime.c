// Linked into every C and C++ submission.
#define _GNU_SOURCE 1
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#if defined(__linux__) && defined(__GLIBC__)
#include <execinfo.h>
#include <unistd.h>

extern char __executable_start, __etext;

// Prints where the program was, as offsets that addr2line turns into the student's line.
static void report_crash(int number) {
    static void* frames[32];
    int count = backtrace(frames, 32);
    char text[1024] = "\n[crashed at";
    int length = 12;
    for (int i = 2; i < count; i++) {
        char* address = (char*)frames[i];
        if (address > &__executable_start && address < &__etext) {
            // All but the innermost are return addresses, just past the call.
            unsigned long offset = address - &__executable_start - (i > 2);
            length += snprintf(text + length, 24, " %lx", offset);
        }
    }
    length += snprintf(text + length, 4, "]\n");
    (void)!write(2, text, length);
    raise(number);
}

static void catch_crashes(void) {
    static char spare_stack[1 << 16];
    static stack_t stack;
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, NULL);
    static struct sigaction action;
    action.sa_handler = report_crash;
    action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
    const int fatal[] = {SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, NULL);
}
#else
static void catch_crashes(void) {}
#endif

__attribute__((constructor(101))) static void prepare(void) {
    // A printf with no flush is seen before the next read, however that read is made.
    if (!getenv("GRADE_MAY_BUFFER")) setvbuf(stdout, NULL, _IONBF, 0);
    catch_crashes();
}
