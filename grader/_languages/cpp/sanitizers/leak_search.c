// Added to reporting.c: a search for leaks that needs no `ptrace`, which LeakSanitizer does.
//
// Every live block is kept in a table. When the program ends, whatever a variable still leads to is
// marked, as a garbage collector would, and the rest is lost. Any word that holds an address inside
// a block counts as a pointer to it, so a doubt always goes the program's way.
#include <link.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, size_t),
                                              void (*)(const volatile void*));
size_t __asan_get_alloc_stack(void* block, void** frames, size_t most, int* thread);
void* __asan_get_current_fake_stack(void);
void* __asan_addr_is_in_fake_stack(void* fake_stack, void* address, void** start, void** end);
// The library's `strtok`, even if the student has written one.
char* __interceptor_strtok(char*, const char*) __attribute__((weak));
extern char __executable_start, __etext;

enum { LOST, HELD_BY_A_LOST_BLOCK, REACHED };
enum { PAGE = 4096, MOST_FRAMES = 24, MOST_PLACES = 32 };
// Eleven sizes of frame and a header, each within `max_uar_stack_size_log` of language.py.
enum { FAKE_STACK_BYTES = 12 << 16, SMALLEST_FAKE_FRAME = 64 };
typedef struct {
    uintptr_t start, size : 62, state : 2;
} Block;

static Block* table;  // by the hash of the start, with linear probing
static size_t table_size, block_count;
static char table_is_locked;
static uintptr_t stack_top;
static long first_process;
static int wants_search, wants_all_freed, wants_locals_freed;

// Not from the heap, so that nothing here is tracked or taken for a pointer of the program's.
static void* new_pages(size_t bytes) {
    long place =
        syscall(SYS_mmap, 0, bytes + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (place == -1) syscall(SYS_exit_group, 1);
    return (void*)place;
}

static void lock(void) {
    while (__atomic_test_and_set(&table_is_locked, __ATOMIC_ACQUIRE)) syscall(SYS_sched_yield);
}

static void unlock(void) { __atomic_clear(&table_is_locked, __ATOMIC_RELEASE); }

static size_t home_of(uintptr_t start) {
    return (start * 0x9E3779B97F4A7C15ull >> 28) & (table_size - 1);
}

static size_t slot_of(uintptr_t start) {
    size_t slot = home_of(start);
    while (table[slot].start && table[slot].start != start) slot = (slot + 1) & (table_size - 1);
    return slot;
}

static void grow_table(void) {
    Block* old = table;
    size_t old_size = table_size;
    table_size = old ? 2 * old_size : 1024;
    table = new_pages(table_size * sizeof *table);
    for (size_t i = 0; i < old_size; i++)
        if (old[i].start) table[slot_of(old[i].start)] = old[i];
    if (old) syscall(SYS_munmap, old, old_size * sizeof *old + 1);
}

static void on_allocation(const volatile void* start, size_t size) {
    lock();
    if (2 * ++block_count > table_size) grow_table();
    table[slot_of((uintptr_t)start)] = (Block){(uintptr_t)start, size, LOST};
    unlock();
}

static void on_release(const volatile void* start) {
    lock();
    size_t hole = slot_of((uintptr_t)start), mask = table_size - 1;
    block_count -= table[hole].start != 0;
    // Later blocks of the same run move up, so that a look-up never stops short of them.
    for (size_t i = (hole + 1) & mask; table[hole].start && table[i].start; i = (i + 1) & mask)
        if (((i - home_of(table[i].start)) & mask) >= ((i - hole) & mask))
            table[hole] = table[i], hole = i;
    table[hole].start = 0;
    unlock();
}

// One search's copy of the table, in the order of addresses, and the blocks it has yet to look
// into.
static Block *blocks, **pending;
static size_t count, pending_count;

static void sift_down(size_t top, size_t end) {
    for (size_t child; (child = 2 * top + 1) < end; top = child) {
        child += child + 1 < end && blocks[child + 1].start > blocks[child].start;
        if (blocks[top].start >= blocks[child].start) return;
        Block lower = blocks[top];
        blocks[top] = blocks[child], blocks[child] = lower;
    }
}

static void copy_and_sort_blocks(void) {
    lock();
    blocks = new_pages(block_count * sizeof *blocks);
    pending = new_pages(block_count * sizeof *pending);
    count = 0;
    for (size_t i = 0; i < table_size; i++)
        if (table[i].start) blocks[count++] = table[i];
    unlock();
    for (size_t i = count / 2; i--;) sift_down(i, count);
    for (size_t end = count; end-- > 1;) {
        Block highest = blocks[0];
        blocks[0] = blocks[end], blocks[end] = highest;
        sift_down(0, end);
    }
}

// A pointer just past the end counts, as a stack's top or a buffer's cursor may be one.
static Block* block_holding(uintptr_t address) {
    if (!count || address < blocks[0].start) return NULL;
    size_t low = 0, high = count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(blocks[middle].start <= address ? &low : &high) = middle;
    }
    return address - blocks[low].start <= blocks[low].size ? &blocks[low] : NULL;
}

static void mark_from(uintptr_t start, uintptr_t end, int state, const Block* except) {
    for (; start + sizeof start <= end; start += sizeof start) {
        Block* found = block_holding(*(uintptr_t*)start);
        if (found && found != except && found->state == LOST) {
            found->state = state;
            pending[pending_count++] = found;
        }
    }
}

static void follow_pointers(int state, const Block* except) {
    while (pending_count) {
        Block* next = pending[--pending_count];
        mark_from(next->start, next->start + next->size, state, except);
    }
}

static void mark_root(uintptr_t start, uintptr_t end) {
    mark_from((start + sizeof start - 1) & -sizeof start, end, REACHED, NULL);
}

static int mark_globals(struct dl_phdr_info* file, size_t size, void* only_of_libraries) {
    if (only_of_libraries && !*file->dlpi_name) return 0;
    for (const char* rest = file->dlpi_name; *rest; rest++)
        if (after("/libasan.so", rest) || after("/libubsan.so", rest))
            return 0;  // large, and not its own
    for (int i = 0; i < file->dlpi_phnum; i++) {
        const ElfW(Phdr)* part = &file->dlpi_phdr[i];
        uintptr_t start = file->dlpi_addr + part->p_vaddr, own = (uintptr_t)file->dlpi_tls_data;
        if (part->p_type == PT_LOAD && part->p_flags & PF_W)
            mark_root(start, start + part->p_memsz);
        if (part->p_type == PT_TLS && own) mark_root(own, own + part->p_memsz);
    }
    return 0;
}

// The C library keeps a few buffers in its record of the thread. Its size is private, and under a
// page.
static void mark_thread_record(void) {
    uintptr_t start = (uintptr_t)pthread_self(), end = start + PAGE;
    uintptr_t last_page = (end - 1) & -getauxval(AT_PAGESZ);
    int is_mapped = !syscall(SYS_msync, last_page, 1, MS_ASYNC);
    mark_root(start, is_mapped ? end : last_page);
}

// AddressSanitizer moves some frames off the stack, to notice their use after a return. All of its
// frames are visited, as a function that calls `exit` need not keep the address of its own.
static void mark_stack(uintptr_t from) {
    char* fake_stack = __asan_get_current_fake_stack();
    void *start, *end;
    mark_root(from, stack_top);
    for (size_t i = 0; fake_stack && i < FAKE_STACK_BYTES; i += SMALLEST_FAKE_FRAME)
        if (__asan_addr_is_in_fake_stack(fake_stack, fake_stack + i, &start, &end) &&
            fake_stack + i < (char*)start + SMALLEST_FAKE_FRAME)
            mark_root((uintptr_t)start, (uintptr_t)end);
}

// What the loader allocates for threads is held in places that only it knows.
static int find_loader(struct dl_phdr_info* file, size_t size, void* end) {
    for (int i = 0; file->dlpi_addr == getauxval(AT_BASE) && i < file->dlpi_phnum; i++)
        if (file->dlpi_phdr[i].p_type == PT_LOAD)
            *(uintptr_t*)end =
                file->dlpi_addr + file->dlpi_phdr[i].p_vaddr + file->dlpi_phdr[i].p_memsz;
    return 0;
}

static void excuse_by_caller(int all_but_the_program) {
    uintptr_t loader = getauxval(AT_BASE), loader_end = 0;
    dl_iterate_phdr(find_loader, &loader_end);
    for (Block* each = blocks; each < blocks + count; each++) {
        char* frames[2] = {NULL, NULL};
        if (each->state != LOST) continue;
        __asan_get_alloc_stack((void*)each->start, (void**)frames, 2, NULL);
        int is_own = frames[1] > &__executable_start && frames[1] < &__etext;
        int is_loaders = (uintptr_t)frames[1] >= loader && (uintptr_t)frames[1] < loader_end;
        if (is_loaders) pending[pending_count++] = each;
        if (is_loaders || (all_but_the_program && !is_own)) each->state = REACHED;
    }
    follow_pointers(REACHED, NULL);
}

// The totals, and where the lost blocks were allocated to which no other lost block leads.
static void tell_lost(const char* heading) {
    size_t lost = 0, bytes = 0, places = 0;
    uintptr_t told[MOST_PLACES];
    for (Block* each = blocks; each < blocks + count; each++) {
        if (each->state == REACHED) continue;
        lost++, bytes += each->size;
        if (each->state == LOST) pending[pending_count++] = each;
        follow_pointers(HELD_BY_A_LOST_BLOCK, each);
    }
    if (lost) tell("@%s\t%zu\t%zu\n", heading, lost, bytes);
    for (Block* each = blocks; each < blocks + count && places < MOST_PLACES; each++) {
        if (each->state != LOST) continue;
        uintptr_t frames[MOST_FRAMES], hash = 0;
        size_t depth =
                   __asan_get_alloc_stack((void*)each->start, (void**)frames, MOST_FRAMES, NULL),
               seen = 0;
        for (size_t i = 0; i < depth; i++) hash = hash * 31 + frames[i];
        while (seen < places && told[seen] != hash) seen++;
        if (seen < places) continue;
        told[places++] = hash;
        for (size_t i = 0; i < depth; i++)
            tell_frame(i, frames[i] + 1);  // these are in the call already
    }
}

// One that has been joined may be listed for a moment more.
static int has_other_threads(void) {
    struct stat tasks;
    for (int tries = 0; tries < 200; tries++) {
        if (syscall(SYS_newfstatat, AT_FDCWD, "/proc/self/task", &tasks, 0) || tasks.st_nlink <= 3)
            return 0;
        syscall(SYS_nanosleep, &(struct timespec){0, 1000000}, NULL);
    }
    return 1;
}

// The library keeps its place in the last text that was split, which would hide the leak of a line.
static void clear_strtok(void) {
    static char nothing[1];
    if (__interceptor_strtok) __interceptor_strtok(nothing, " ");
}

// `live_stack` is where the frames begin that the program has not returned from, or 0 for none.
static void search(uintptr_t live_stack, int counts_globals_as_lost) {
    // A forked child need not free what it inherited, and a running thread's variables are unknown.
    if (syscall(SYS_gettid) != first_process || has_other_threads()) return;
    // A stack of the program's own making has no known end.
    if (live_stack && stack_top - live_stack > (uintptr_t)1 << 35) return;
    clear_strtok();
    copy_and_sort_blocks();
    dl_iterate_phdr(mark_globals, counts_globals_as_lost ? &count : NULL);
    mark_thread_record();
    if (live_stack) mark_stack(live_stack);
    follow_pointers(REACHED, NULL);
    excuse_by_caller(counts_globals_as_lost || has_sanitizer_leaked);
    tell_lost(counts_globals_as_lost ? "unfreed" : "leak");
}

// The search comes before any destructor runs, so that what a global holds is still within reach.
static uintptr_t stack_at_end;
static int has_ended, has_exited_with_success;

static void at_end(uintptr_t live_stack) {
    if (has_ended || syscall(SYS_getpid) != first_process) return;
    has_ended = 1;
    stack_at_end = live_stack;
    if (wants_search) search(live_stack, 0);
    tell("@ended\n");
}

__attribute__((noinline)) static void at_end_from_here(void) {
    at_end((uintptr_t)__builtin_frame_address(0));
    __asm__ volatile("");  // or the call would be a jump, and reuse this frame
}

int __real_main(int, char**, char**);

int __wrap_main(int argument_count, char** arguments, char** environment) {
    static int depth;  // a program may call its own main
    depth++;
    int status = __real_main(argument_count, arguments, environment);
    if (!--depth) at_end(0);
    return status;
}

// The registers are saved on the stack first, as one may hold the only pointer to a block.
#define SEARCH_BEFORE(name)                                    \
    void __real_##name(int) __attribute__((noreturn));         \
    __attribute__((noreturn)) void __wrap_##name(int status) { \
        __builtin_unwind_init();                               \
        has_exited_with_success = !status;                     \
        at_end_from_here();                                    \
        __real_##name(status);                                 \
    }
SEARCH_BEFORE(exit)
SEARCH_BEFORE(_Exit)
SEARCH_BEFORE(_exit)
SEARCH_BEFORE(quick_exit)

__attribute__((destructor(101))) static void after_all_destructors(void) {
    __builtin_unwind_init();
    at_end_from_here();  // if a library ended the program
    int counts_locals_as_lost = wants_locals_freed && has_exited_with_success;
    if (wants_all_freed) search(counts_locals_as_lost ? 0 : stack_at_end, 1);
}

static void start(int argument_count, char** arguments, char** environment) {
    start_reporting(environment);
    for (; *environment; environment++) {
        wants_search |= after("GRADE_LEAKS=", *environment) != NULL;
        wants_all_freed |= after("GRADE_LEAKS=all", *environment) != NULL;
        wants_locals_freed |= after("GRADE_FREE_LOCALS=", *environment) != NULL;
    }
    stack_top = (uintptr_t)environment;
    first_process = syscall(SYS_getpid);
    if (!wants_search) return;
    grow_table();
    __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release);
}

// Before any library's constructor, so that every block is seen.
__attribute__((used, section(".preinit_array"))) static void (*starter)(int, char**,
                                                                        char**) = start;
