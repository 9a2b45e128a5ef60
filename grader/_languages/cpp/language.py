"""C++."""

import re
from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType

from grader._languages.compiler import OUTPUT_FOLDER, Compiler
from grader._languages.cpp.gcc_family import GccFamily
from grader._languages.cpp.sources import opening_headers

# Used only for files that open by including all of these themselves, so no name becomes visible.
_PRECOMPILED = {
    "streams-and-vector.h": {"iostream", "fstream", "vector"},
    "streams.h": {"iostream", "fstream"},
}
_SIZED_INTEGER = re.compile(r"\bu?int\d+_t\b")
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
            "echo.cpp": "#include <fstream>\n#include <iostream>\n#include <string>\n"
            'int main() { std::string s; std::cin >> s; std::cout << s << "\\n"; }\n'
        }
    )
    trial_program = MappingProxyType({"trial.cpp": _TRIAL})
    variable, compilers, dialect = "CXX", ("g++", "clang++"), "c++"
    standards = ("gnu++17", "gnu++20", "gnu++14")
    optional_flags = (
        *GccFamily.optional_flags,
        "-pthread",
        # Newer compilers trap where older ones carry on: at a missing return, or past a size.
        "-fno-unreachable-traps",
        "-fno-strict-return",
        "-D_GLIBCXX_NO_ASSERTIONS -U_GLIBCXX_ASSERTIONS",
        "-static-libstdc++ -static-libgcc -Wl,--gc-sections",  # halves the start-up of every case
    )

    def make_tools(self, compiler: Compiler) -> dict[str, bytes]:
        tools = super().make_tools(compiler)
        # Only GNU's library has this header. It is found here when no other folder has it.
        tools["include/bits/stdc++.h"] = Path(__file__).with_name("every_header.h").read_bytes()
        if "clang" in compiler.toolchain.version:  # which refuses a header that has been moved
            return tools
        words = (tools["flags"] + b" " + tools["lenient-flags"]).decode().split()
        flags = [flag for flag in words if flag != "-pie"]
        for name, headers in _PRECOMPILED.items():
            text = "".join(f"#include <{header}>\n" for header in sorted(headers))
            compiler.lay_out({name: text})
            made = ("-c", "-x", "c++-header", f"src/{name}", "-o", f"{OUTPUT_FOLDER}/{name}.gch")
            executable = compiler.toolchain.executable
            if compiler.run(executable, f"-std={self.standards[0]}", *flags, *made).succeeded:
                tools |= {name: text.encode(), **compiler.products()}
        return tools

    def header_flags(self, compiler: Compiler, texts: Sequence[str], standard: str) -> list[object]:
        flags: list[object] = ["-idirafter", compiler.tools / "include"]
        included = set.intersection(*map(opening_headers, texts))
        ready = [compiler.tools / name for name, own in _PRECOMPILED.items() if own <= included]
        if ready and ready[0].exists() and standard == self.standards[0] and not self.staff_flags:
            flags += ["-include", ready[0]]
        # g++ 13 stopped including this by way of <string> and <iostream>.
        if standard in self.standards and any(map(_SIZED_INTEGER.search, texts)):
            flags += ["-include", "cstdint"]
        return flags
