"""A program's classes, changed so that they can run in `Host.java`."""

from collections.abc import Iterable, Mapping

from grader._languages.java.allow_list import has_known_parents, is_allowed, may_try_warm
from grader._languages.java.class_file import ClassFile, Member
from grader._languages.java.classes import has_classic_main, reachable

WARM_FOLDER = "grade-warm"
HOST_CLASS = "gradeharness/Host"
# No such class exists. The JVM looks for it when the call is made, and the host then gives up.
_LEAVE = "gradeharness/Leave"
_TEXT = "Ljava/lang/String;"
_FORMAT = f"({_TEXT}[Ljava/lang/Object;)"
_SLEEP = Member("java/lang/Thread", "sleep", "(J)V")
_START = Member("java/lang/Thread", "start", "()V")
_IN_THE_HOST = {
    Member("java/lang/System", "exit", "(I)V"),
    Member("java/lang/System", "console", "()Ljava/io/Console;"),
    Member("java/lang/System", "getProperty", f"({_TEXT}){_TEXT}"),
}
# Classes that `StandIns.java` replaces, each with the members that it has.
_STAND_INS = {
    "java/lang/Runtime": {
        "getRuntime()Ljava/lang/Runtime;",
        "exit(I)V",
        f"exec({_TEXT})Ljava/lang/Process;",
    },
    "java/lang/ProcessBuilder": {
        f"<init>([{_TEXT})V",
        "inheritIO()Ljava/lang/ProcessBuilder;",
        "start()Ljava/lang/Process;",
    },
    "java/io/Console": {
        f"readLine(){_TEXT}",
        f"readLine{_FORMAT}{_TEXT}",
        f"printf{_FORMAT}Ljava/io/Console;",
    },
    "java/util/logging/Logger": {
        f"getLogger({_TEXT})Ljava/util/logging/Logger;",
        f"fine({_TEXT})V",
    },
}
_WATCHED = ("java/util/HashMap", "java/util/HashSet")  # their stand-ins inherit every member
_RENAMED = {
    name: f"gradeharness/StandIns${name.rpartition('/')[2]}" for name in (*_STAND_INS, *_WATCHED)
}
_CLOCKS = ("currentTimeMillis", "nanoTime", "lastModified", "getLastModifiedTime")


def warm_classes(
    main: ClassFile, own: Mapping[str, ClassFile], sources: Iterable[str]
) -> dict[str, bytes]:
    """The program's classes, rewritten for the host. Empty if it always needs its own JVM.

    A class that cannot run there is left out, so the host gives up any case that loads it.
    """
    used = reachable(main, own)
    if not (has_classic_main(main) and may_try_warm(used, sources)):
        return {}
    members = {member for each in used for member in each.uses}
    # Another thread is a clock too: it gets on while this one sleeps.
    can_tell_time = _START in members or any(member.name in _CLOCKS for member in members)
    owners = {}
    for member in members:
        has_stand_in = member.name + member.descriptor in _STAND_INS.get(member.owner, ())
        if member in _IN_THE_HOST or (member == _SLEEP and not can_tell_time):
            owners[member] = HOST_CLASS
        elif not (has_stand_in or is_allowed(member, own)):
            owners[member] = _LEAVE
    return {
        f"{WARM_FOLDER}/{each.name}": each.redirected(owners, _RENAMED)
        for each in used
        if has_known_parents(each, own)
    }
