"""A built program's classes: which has main, and which of them it can reach."""

import re
from collections.abc import Mapping

from grader._languages.java.class_file import PRIVATE, PUBLIC, STATIC, ClassFile
from grader._languages.java.sources import Outline

_CLASSIC_MAIN = ("main", "([Ljava/lang/String;)V")


def classes_in(files: Mapping[str, bytes]) -> dict[str, ClassFile]:
    classes = (ClassFile(data) for name, data in files.items() if name.endswith(".class"))
    return {each.name: each for each in classes}


def main_class(own: Mapping[str, ClassFile], outline: Outline, file_stem: str) -> ClassFile | None:
    """The entry file's class with a main: the public one first, nested ones last."""
    prefix = f"{outline.package.replace('.', '/')}/" if outline.package else ""
    tops = [prefix + name for name in (file_stem, *outline.types)]
    nested = [name for name in sorted(own) if name.partition("$")[0] in tops]
    for name in (name for name in (*tops, *nested) if name in own):
        flags = own[name].methods.get(_CLASSIC_MAIN, own[name].methods.get(("main", "()V")))
        if flags is not None and not flags & PRIVATE:
            return own[name]
    return None


def has_classic_main(main: ClassFile) -> bool:
    return main.methods.get(_CLASSIC_MAIN, 0) & (PUBLIC | STATIC) == PUBLIC | STATIC


def reachable(main: ClassFile, own: Mapping[str, ClassFile]) -> list[ClassFile]:
    found = [main]
    for each in found:
        # Types also hide in descriptors, such as ([Lgame/Cell;)V.
        named = {name for text in each.texts for name in (text, *re.findall("L([^;<]+)", text))}
        found += [own[name] for name in sorted(named & own.keys()) if own[name] not in found]
    return found
