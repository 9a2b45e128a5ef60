// Linked into every C and C++ submission.
#define _GNU_SOURCE 1
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#if defined(__linux__) && defined(__GLIBC__)
#include <sys/syscall.h>
#include <unistd.h>
#define ENVIRONMENT __environ

extern char __executable_start, __etext;
// The library's reserved names for these, as a student may have a `backtrace` of their own.
#ifdef __cplusplus
extern "C" {
#endif
int __backtrace(void**, int);
int __sigaction(int, const struct sigaction*, struct sigaction*);
#ifdef __cplusplus
}
#endif

// Prints where the program was, as offsets that addr2line turns into the student's line.
static void report_crash(int number) {
    static void* frames[32];
    int count = __backtrace(frames, 32);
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
    fflush(stdout);
    // By number, as a student may have a function of their own called `write` or `raise`.
    syscall(SYS_write, 2, text, length);
    syscall(SYS_tkill, syscall(SYS_gettid), number);
}

static ssize_t write_after_stdout(void* unused, const char* text, size_t length) {
    (void)unused;
    fflush(stdout);
    return syscall(SYS_write, 2, text, length);
}

// Output is buffered as on any pipe, and yet keeps its order with standard error.
static void keep_streams_in_order(void) {
    static cookie_io_functions_t functions;
    functions.write = write_after_stdout;
    stderr = fopencookie(NULL, "w", functions);
    stderr->_fileno = 2;
    setvbuf(stderr, NULL, _IONBF, 0);
}

static void catch_crashes(int is_sanitized) {
    static char spare_stack[1 << 16];
    static stack_t stack;
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    syscall(SYS_sigaltstack, &stack, NULL);
    static struct sigaction action;
    action.sa_handler = report_crash;
    action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
    const int fatal[] = {SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        // AddressSanitizer's own handlers are what explains a bad pointer or a full stack.
        int is_taken = is_sanitized && (fatal[i] == SIGSEGV || fatal[i] == SIGBUS);
        if (!is_taken) __sigaction(fatal[i], &action, NULL);
    }
}
#else
extern char** environ;
#define ENVIRONMENT environ
static void catch_crashes(int is_sanitized) { (void)is_sanitized; }
static void keep_streams_in_order(void) { setvbuf(stdout, NULL, _IONBF, 0); }
#endif

// As `getenv` would give it, for a name that ends in `=`.
static const char* value_of(const char* name) {
    for (char** environment = ENVIRONMENT; *environment; environment++) {
        size_t same = 0;
        while (name[same] && (*environment)[same] == name[same]) same++;
        if (!name[same]) return *environment + same;
    }
    return NULL;
}

__attribute__((constructor(101))) static void prepare(void) {
    // A printf with no flush is seen before the next read, however that read is made.
    const char* piped = value_of("GRADE_PIPED=");
    if (!piped) setvbuf(stdout, NULL, _IONBF, 0);
    if (piped && piped[0] == 't') keep_streams_in_order();  // "together"
    catch_crashes(value_of("GRADE_MEMORY_REPORT=") != NULL);
}
