"""What stands in for the headers of Windows and Visual Studio: the harmless parts, and no more."""

import re
from collections.abc import Collection

STAND_IN_FOLDER = "windows-stand-ins"
_TCHAR = """#ifndef _T
typedef char _TCHAR; typedef char TCHAR;
#define _T(text) text
#define _tprintf printf
#endif
"""
STAND_INS = {
    "windows.h": """#pragma once
#include <stdlib.h>
#include <string.h>
typedef void* HANDLE; typedef unsigned long DWORD; typedef unsigned short WORD;
enum { CP_UTF8 = 65001, STD_OUTPUT_HANDLE = -11 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
static __inline void Sleep(DWORD a) { (void)a; }
static __inline int SetConsoleOutputCP(unsigned a) { (void)a; return 1; }
static __inline int SetConsoleCP(unsigned a) { (void)a; return 1; }
static __inline HANDLE GetStdHandle(long a) { (void)a; return 0; }
static __inline int SetConsoleTextAttribute(HANDLE a, WORD b) { (void)a; (void)b; return 1; }
""",
    "conio.h": """#pragma once
static __inline int getch(void) { return 13; }
static __inline int _getch(void) { return 13; }
static __inline void clrscr(void) {}
""",
    "tchar.h": _TCHAR,
    "stdafx.h": "#include <stdio.h>\n" + _TCHAR,  # as Visual Studio writes it
    **dict.fromkeys(("pch.h", "targetver.h", "sdkddkver.h"), ""),
}
_QUOTED = "['\u2018`](\\w+)['\u2019]"
_UNKNOWN_NAME = re.compile(
    rf"{_QUOTED} (?:was not declared|does not name|undeclared|has not been declared)"
    rf"|(?:undeclared identifier|unknown type name|undefined reference to) {_QUOTED}"
)
_WINDOWS_NAME = re.compile(
    r"\w+_s|_[a-z]+|[GS]et(Console|Async|Tick)\w+|MessageBox\w?|COORD|BOOL|kbhit|Beep"
)
_WINDOWS_HEADER = re.compile(r"\b(direct|io|process|dos|winsock2?|crtdbg|mmsystem)\.h\b")


def windows_advice(errors: str, paths: Collection[str], language: str) -> str:
    """A line to add to a compiler's errors, if Windows may be their cause."""
    unknown = [first or second for first, second in _UNKNOWN_NAME.findall(errors)]
    if _WINDOWS_HEADER.search(errors) or any(map(_WINDOWS_NAME.fullmatch, unknown)):
        return f"\nThis looks like something that is Windows only. Use standard {language}."
    headers = [name for name in ("windows.h", "conio.h") if f"{STAND_IN_FOLDER}/{name}" in paths]
    if unknown and headers:
        return (
            f"\nIf {unknown[0]} comes from {' or '.join(headers)}, it is Windows only. "
            f"Use standard {language}."
        )
    return ""
