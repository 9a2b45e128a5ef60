"""C, compiled as C."""

from types import MappingProxyType

from grader._languages.cpp.gcc_family import GccFamily
from grader._languages.cpp.library_names import C_HEADERS

_TRIAL = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
    char word[9];
    while (printf("Word?") && scanf("%8s", word) == 1 && strcmp(word, "end")) {
        volatile int spins = !strcmp(word, "spin");
        if (!strcmp(word, "sleep")) sleep(600);
        if (!strcmp(word, "crash")) abort();
        while (spins) {}
        puts(word);
    }
}
"""


class C(GccFamily):
    name, label = "c", "C"
    header_suffixes = (".h",)
    suffixes = (".c", *header_suffixes)
    how_to_get = (
        "Install gcc or clang (`sudo apt install gcc`, `xcode-select --install`), or set CC."
    )
    debian_packages = ("gcc", "libc6-dev")
    echo_program = MappingProxyType(
        {
            "echo.c": "#include <stdio.h>\n"
            "int main(void) { char s[9]; return !fgets(s, 9, stdin) || fputs(s, stdout) < 0; }\n"
        }
    )
    trial_program = MappingProxyType({"trial.c": _TRIAL})
    variable, compilers, dialect = "CC", ("gcc", "clang"), "c"
    standards = ("gnu17", "gnu2x")
    library_names = C_HEADERS.keys()
    libraries = ("-lm", "-lpthread")
    optional_flags = (*GccFamily.optional_flags, "-fcommon")
    lenient_flags = (
        *GccFamily.lenient_flags,
        # gcc 14 and clang 16 made errors of these, which older compilers only warn of.
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
        "-Wno-error=incompatible-function-pointer-types",
        "-Wno-error=return-mismatch",
        "-Wno-error=return-type",
    )
