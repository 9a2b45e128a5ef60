"""C++."""

import re
from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType

from grader._languages.compiler import Compiler
from grader._languages.cpp.gcc_family import GccFamily
from grader._languages.cpp.library_names import C_HEADERS, CPP_HEADERS
from grader._languages.cpp.precompiled import precompiled_flags
from grader._languages.source_text import code_only

_SIZED_INTEGER = re.compile(r"\bu?int\d+_t\b")
_OWN_SIZED_INTEGER = re.compile(r"\btypedef\b[^;]*\bu?int\d+_t\s*;|\b(using|define)\s+u?int\d+_t\b")
_TRIAL = """
#include <cstdlib>
#include <iostream>
#include <string>
#include <unistd.h>
int main() {
    std::string word;
    while (std::cout << "Word?" && std::cin >> word && word != "end") {
        if (word == "sleep") sleep(600);
        if (word == "crash") std::abort();
        for (volatile bool spins = word == "spin"; spins;) {}
        std::cout << word << "\\n";
    }
}
"""


class Cpp(GccFamily):
    name, label = "cpp", "C++"
    header_suffixes = (".h", ".hpp", ".hh", ".hxx", ".tpp", ".ipp", ".inl")
    suffixes = (".cpp", ".cc", ".cxx", ".c++", ".c", *header_suffixes)
    how_to_get = (
        "Install g++ or clang++ (`sudo apt install g++`, `xcode-select --install`), or set CXX."
    )
    debian_packages = ("g++",)
    echo_program = MappingProxyType(
        {
            "echo.cpp": "#include <iostream>\n"
            'int main() { std::string s; std::cin >> s; std::cout << s << "\\n"; }\n'
        }
    )
    trial_program = MappingProxyType({"trial.cpp": _TRIAL})
    variable, compilers, dialect = "CXX", ("g++", "clang++"), "c++"
    standards = ("gnu++17", "gnu++20", "gnu++14")
    library_names = C_HEADERS.keys() | CPP_HEADERS.keys()
    optional_flags = (
        *GccFamily.optional_flags,
        "-pthread",
        # Newer compilers trap where older ones carry on: at a missing return, or past a size.
        "-fno-unreachable-traps",
        "-fno-strict-return",
        "-D_GLIBCXX_NO_ASSERTIONS -U_GLIBCXX_ASSERTIONS",
        # This halves the start-up of every case. gold fails if it drops a function that has one of
        # the library's tracing probes, so those are kept.
        "-static-libstdc++ -static-libgcc -Wl,--gc-sections"
        " -Wl,-u,__cxa_throw,-u,__cxa_rethrow,-u,__cxa_begin_catch",
    )

    def make_tools(self, compiler: Compiler) -> dict[str, bytes]:
        tools = super().make_tools(compiler)
        # Only GNU's library has this header. It is found here when no other folder has it.
        tools["include/bits/stdc++.h"] = Path(__file__).with_name("every_header.h").read_bytes()
        return tools

    def header_flags(
        self, compiler: Compiler, texts: Sequence[str], standard: str, builder: GccFamily
    ) -> list[object]:
        flags: list[object] = ["-idirafter", compiler.tools / "include"]
        # clang refuses a precompiled header that has been moved, and g++ one with other flags.
        is_usual = standard == self.standards[0] and not self.staff_flags
        if compiler.shortcuts and is_usual and "clang" not in compiler.toolchain.version:
            common = builder.common_flags(compiler, standard)
            flags += precompiled_flags(compiler, texts, common, builder.variant)
        # g++ 13 stopped including this by way of <string> and <iostream>.
        code = "\n".join(map(code_only, texts))
        if (
            standard in self.standards
            and _SIZED_INTEGER.search(code)
            and not _OWN_SIZED_INTEGER.search(code)
        ):
            flags += ["-include", "cstdint"]
        return flags
