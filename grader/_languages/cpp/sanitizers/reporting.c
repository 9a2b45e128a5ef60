// Linked into sanitized builds. What the sanitizers find goes to a file, which `reports.py` reads,
// so that it is never mixed with the program's output.
//
// System calls are made by number, as a student may have a function called `open` or `write`.
#define _GNU_SOURCE 1
#include <fcntl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

void __asan_set_error_report_callback(void (*)(const char*));
void __ubsan_get_current_report_data(const char** kind, const char** message, const char** file,
                                     unsigned* line, unsigned* column, char** address);

static char report_path[4096];
static int has_sanitizer_leaked;  // it does, in wording a report

// What follows the prefix, or nothing if the text does not start with it.
static const char* after(const char* prefix, const char* text) {
    while (*prefix && *prefix == *text) prefix++, text++;
    return *prefix ? NULL : text;
}

static void tell_as_it_is(const char* text) {
    size_t length = 0;
    while (text[length]) length++;
    // A program may have used up its descriptors, and has no more need of its input.
    for (int tries = 0; tries < 2; tries++) {
        long file = syscall(SYS_openat, AT_FDCWD, report_path, O_WRONLY | O_CREAT | O_APPEND, 0644);
        if (file >= 0) {
            syscall(SYS_write, file, text, length);
            syscall(SYS_close, file);
            return;
        }
        syscall(SYS_close, 0);
    }
}

static void tell(const char* format, ...) {
    char text[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    tell_as_it_is(text);
}

// In AddressSanitizer's layout. A return address is just past its call.
static void tell_frame(int number, uintptr_t address) {
    tell("    #%d 0x%lx\n", number, address - 1);
}

static _Unwind_Reason_Code tell_next_frame(struct _Unwind_Context* frame, void* count) {
    tell_frame(*(int*)count, _Unwind_GetIP(frame));
    return ++*(int*)count < 48 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void tell_stack_and_end(void) {
    int count = 0;
    _Unwind_Backtrace(tell_next_frame, &count);
    syscall(SYS_exit_group, 1);
}

static void on_invalid_access(const char* report) {
    tell("@address\n");
    tell_as_it_is(report);
    syscall(SYS_exit_group, 1);
}

void __ubsan_on_report(void) {
    const char *kind, *message, *file;
    unsigned line, column;
    char* address;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    has_sanitizer_leaked = 1;
    // Both compilers allow `int v[n]` with n = 0, and NULL + 0. Right programs meet them on empty
    // input.
    if (after("ariable length array bound evaluates to non-positive value 0", message + 1)) return;
    if (after("pplying zero offset to null pointer", message + 1)) return;
    tell("@undefined\t%s\t%u\t%u\t%.1000s\n", kind, line, column, message);
    tell_stack_and_end();
}

// In place of std::__glibcxx_assert_fail, which a vector calls for an index that it does not have.
void __wrap__ZSt21__glibcxx_assert_failPKciS0_S0_(const char* file, int line, const char* function,
                                                  const char* condition) {
    tell("@library\t%.1200s\t%.200s\n", function, condition);
    tell_stack_and_end();
}

static void start_reporting(char** environment) {
    for (char** each = environment; *each; each++) {
        const char* path = after("GRADE_MEMORY_REPORT=", *each);
        for (size_t i = 0; path && path[i] && i < sizeof report_path - 1; i++)
            report_path[i] = path[i];
    }
    __asan_set_error_report_callback(on_invalid_access);
}
