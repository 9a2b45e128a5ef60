"""The library's names that a case's code may use with no #include, and where they are found.

The reference may well include a header that a right program does without, so these are many."""

from collections.abc import Mapping


def _by_word(words_in: Mapping[str, str]) -> dict[str, str]:
    return {word: header for header, words in words_in.items() for word in words.split()}


C_HEADERS = _by_word(
    {
        "assert.h": "assert",
        "ctype.h": "isalpha isdigit isspace isupper islower toupper tolower",
        "float.h": "DBL_MAX DBL_MIN DBL_EPSILON",
        "limits.h": "INT_MAX INT_MIN LONG_MAX LONG_MIN UINT_MAX",
        "math.h": "fabs sqrt pow isnan floor ceil round NAN INFINITY",
        "stdbool.h": "bool true false",
        "stddef.h": "NULL size_t",
        "stdint.h": "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t",
        "stdio.h": "printf puts putchar FILE fopen fclose fprintf snprintf sprintf scanf stdout "
        "stdin stderr EOF getchar fgets fputs fgetc fputc fscanf sscanf fflush rewind tmpfile",
        "stdlib.h": "malloc calloc realloc free exit atoi qsort srand rand",
        "string.h": "strlen strcmp strcpy strdup memcpy memset memcmp strncmp strncpy strcat "
        "strchr strstr",
    }
)
CPP_HEADERS = _by_word(
    {
        "algorithm": "sort reverse max min find count max_element min_element is_sorted",
        "array": "array",
        "deque": "deque",
        "fstream": "ifstream ofstream fstream",
        "functional": "function greater",
        "iomanip": "setprecision setw setfill",
        "iostream": "cout cin cerr endl boolalpha fixed ostream istream",
        "list": "list",
        "map": "map",
        "memory": "unique_ptr shared_ptr make_unique make_shared",
        "numeric": "accumulate",
        "queue": "queue",
        "set": "set",
        "sstream": "stringstream istringstream ostringstream",
        "stack": "stack",
        "stdexcept": "exception runtime_error invalid_argument out_of_range logic_error "
        "domain_error length_error overflow_error underflow_error",
        "string": "string to_string getline stoi",
        "unordered_map": "unordered_map",
        "unordered_set": "unordered_set",
        "utility": "pair make_pair move swap",
        "vector": "vector",
    }
)
# In place of C's headers, whose `remove`, `getline`, `div` and `index` are names that students use.
PROTOTYPES = {
    "printf": "int printf(const char *, ...);",
    "puts": "int puts(const char *);",
    "putchar": "int putchar(int);",
    "malloc": "void *malloc(__SIZE_TYPE__);",
    "calloc": "void *calloc(__SIZE_TYPE__, __SIZE_TYPE__);",
    "free": "void free(void *);",
    "strlen": "__SIZE_TYPE__ strlen(const char *);",
    "strcmp": "int strcmp(const char *, const char *);",
    "strcpy": "char *(strcpy)(char *, const char *);",
}
# Students' variables have these names too.
ALSO_VARIABLES = frozenset(
    ["max", "min", "count", "list", "queue", "stack", "array", "map", "set", "move", "reverse"]
)
