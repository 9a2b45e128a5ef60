/* Added to runtime.c on macOS, where a read that job control has stopped fails with EINTR.
   scanf and cin would take that for the end of input, so reads of standard input are tried again. */
#include <errno.h>
#include <stdio.h>
#include <sys/uio.h>
#include <unistd.h>

static int (*stdio_read)(void *, char *, int);

static int stdio_read_again(void *cookie, char *buffer, int size) {
    int count;
    do count = stdio_read(cookie, buffer, size);
    while (count < 0 && errno == EINTR);
    return count;
}

/* BSD's stdio reads through this member, and its cin reads through stdio. */
__attribute__((constructor)) static void retry_interrupted_reads(void) {
    stdio_read = stdin->_read;
    stdin->_read = stdio_read_again;
}

/* For a program that calls read itself. Weak, as a student may have a function of this name. */
__attribute__((weak)) ssize_t read(int descriptor, void *buffer, size_t size) {
    struct iovec whole = {buffer, size};
    ssize_t count;
    do count = readv(descriptor, &whole, 1);
    while (count < 0 && errno == EINTR && descriptor == STDIN_FILENO);
    return count;
}
