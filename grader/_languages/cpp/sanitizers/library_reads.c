// Added to reporting.c: checks on what `cin >> v[i]`, `cin.getline` and `gets` store. The library
// is not built with the sanitizers, and they do not watch these functions as they do `scanf`.
//
// language.py has the linker wrap each name that follows CHECK_ at the start of a line. The real
// functions are weak, as a C program has none of C++'s.
void* __asan_region_is_poisoned(void* start, size_t size);
void __asan_report_store_n(void* address, size_t size);

// A place that may not be written is no error if the input has ended, as nothing is stored then.
#define CHECK_VALUE(name, type)                                                  \
    void* __real_##name(void*, void*) __attribute__((weak));                     \
    void* __wrap_##name(void* stream, void* place) {                             \
        void* invalid = __asan_region_is_poisoned(place, sizeof(type));          \
        if (!invalid) return __real_##name(stream, place);                       \
        const uint64_t untouched = 0xA5A5A5A5A5A5A5A5;                           \
        uint64_t spare[2] __attribute__((aligned(16))) = {untouched};            \
        stream = __real_##name(stream, spare);                                   \
        if (spare[0] != untouched) __asan_report_store_n(invalid, sizeof(type)); \
        return stream;                                                           \
    }
CHECK_VALUE(_ZNSirsERb, _Bool)
CHECK_VALUE(_ZNSirsERs, short)
CHECK_VALUE(_ZNSirsERt, unsigned short)
CHECK_VALUE(_ZNSirsERi, int)
CHECK_VALUE(_ZNSirsERj, unsigned)
CHECK_VALUE(_ZNSirsERl, long)
CHECK_VALUE(_ZNSirsERm, unsigned long)
CHECK_VALUE(_ZNSirsERx, long long)
CHECK_VALUE(_ZNSirsERy, unsigned long long)
CHECK_VALUE(_ZNSirsERf, float)
CHECK_VALUE(_ZNSirsERd, double)
CHECK_VALUE(_ZNSirsERe, long double)
CHECK_VALUE(_ZNSi3getERc, char)
CHECK_VALUE(_ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_RS3_, char)

static void check_text(char* text) {
    size_t size = 1;
    while (text[size - 1]) size++;
    void* invalid = __asan_region_is_poisoned(text, size);
    if (invalid) __asan_report_store_n(invalid, 1);
}

// `getline` and `get` always end the text, if they have any room. Some take no delimiter.
#define CHECK_LINE(name)                                                       \
    void* __real_##name(void*, char*, long, char) __attribute__((weak));       \
    void* __wrap_##name(void* stream, char* text, long room, char delimiter) { \
        stream = __real_##name(stream, text, room, delimiter);                 \
        if (room > 0) check_text(text);                                        \
        return stream;                                                         \
    }
CHECK_LINE(_ZNSi7getlineEPcl)
CHECK_LINE(_ZNSi7getlineEPclc)
CHECK_LINE(_ZNSi3getEPcl)
CHECK_LINE(_ZNSi3getEPclc)

// The first character is cleared, to tell whether `>>` has stored a word. Before gcc 11, it is
// told nothing of the room.
#define CHECK_WORD(name)                                           \
    void* __real_##name(void*, char*, long) __attribute__((weak)); \
    void* __wrap_##name(void* stream, char* text, long room) {     \
        char first = *text;                                        \
        *text = 0;                                                 \
        stream = __real_##name(stream, text, room);                \
        if (*text) check_text(text);                               \
        else *text = first;                                        \
        return stream;                                             \
    }
CHECK_WORD(_ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_PS3_)
CHECK_WORD(_ZSt17__istream_extractRSiPcl)

#define CHECK_RESULT(name)                            \
    char* __real_##name(char*) __attribute__((weak)); \
    char* __wrap_##name(char* text) {                 \
        text = __real_##name(text);                   \
        if (text) check_text(text);                   \
        return text;                                  \
    }
CHECK_RESULT(gets)
