"""What a program may use in a JVM that it shares across cases: only what the host can reset.

A case that calls anything else is run again in a JVM of its own, which is slower and never wrong.
"""

import re
from collections.abc import Iterable, Mapping

from grader._languages.java.class_file import ClassFile, Member
from grader._languages.java.syntax import name_of, parse, walk
from grader._languages.source_text import code_only


def _names(package: str, names: str) -> set[str]:
    return {f"java/{package}/{name}" for name in names.split()}


_WHOLE_CLASSES = {
    *_names("lang", "AutoCloseable Boolean Byte CharSequence Character Cloneable Comparable"),
    *_names("lang", "Double Enum Error Float Integer Iterable Long Math Number Object Record"),
    *_names("lang", "Runnable Short StrictMath String StringBuffer StringBuilder Throwable"),
    *_names("lang", "AssertionError IncompatibleClassChangeError Appendable"),
    *_names("lang/invoke", "LambdaMetafactory StringConcatFactory"),
    *_names("lang/runtime", "ObjectMethods SwitchBootstraps"),
    *_names("io", "BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter"),
    *_names("io", "ByteArrayOutputStream Closeable DataInputStream File FileInputStream"),
    *_names("io", "FileOutputStream FileReader FileWriter InputStream InputStreamReader"),
    *_names("io", "LineNumberReader OutputStreamWriter PrintStream PrintWriter Reader"),
    *_names("io", "Serializable StreamTokenizer StringReader StringWriter Writer"),
    *_names("io", "CharArrayReader CharArrayWriter Flushable PushbackReader"),
    *_names("awt", "Point"),
    *_names("nio", "CharBuffer"),
    *_names("nio/charset", "Charset StandardCharsets"),
    *_names("nio/file", "Files LinkOption Path Paths StandardOpenOption"),
    *_names("math", "BigDecimal BigInteger RoundingMode"),
    *_names("text", "DecimalFormat MessageFormat NumberFormat"),
    *_names("util", "AbstractList ArrayDeque ArrayList Arrays BitSet Collection Collections"),
    *_names("util", "Comparator Deque EnumMap EnumSet Formatter HashMap HashSet Iterator"),
    *_names("util", "LinkedHashMap LinkedHashSet LinkedList List ListIterator Map Map$Entry"),
    *_names("util", "Objects Optional OptionalDouble OptionalInt OptionalLong PriorityQueue"),
    *_names("util", "Queue Random Scanner Set SortedMap SortedSet Stack StringJoiner"),
    *_names("util", "StringTokenizer TreeMap TreeSet Vector Enumeration"),
    *_names("util", "AbstractMap$SimpleEntry AbstractMap$SimpleImmutableEntry NavigableMap"),
    *_names("util", "NavigableSet IntSummaryStatistics PrimitiveIterator$OfInt"),
    *_names("util/concurrent/atomic", "AtomicBoolean AtomicInteger AtomicLong"),
}
_WHOLE_FAMILIES = re.compile(r"\[.*|java/util/(function|regex|stream)/\w+|java/[\w/]+Exception")
_SOME_MEMBERS = {
    "java/lang/System": "in out err exit arraycopy lineSeparator currentTimeMillis nanoTime",
    "java/lang/Process": "waitFor",  # there are only the host's stand-ins
    "java/lang/Class": "desiredAssertionStatus getName getSimpleName",
    "java/lang/Thread": "sleep currentThread interrupt <init> start join",
    "java/util/Locale": "ROOT US ENGLISH getDefault",
    "java/util/concurrent/TimeUnit": "SECONDS MILLISECONDS sleep",
}
# Thread pools, work left for the JVM's exit, and views of the host's stack or properties.
_NEVER = re.compile(r"parallel.*|deleteOnExit|getStackTrace|get(Boolean|Integer|Long)|getChannel")
# An object's own hash depends on how many were asked for before, in any case. These show one, or
# make a hash table that is not among the host's stand-ins.
_HASHES = re.compile(r"hashCode|hash|toSet|toMap|groupingBy")
# The host's stack is smaller, and a program that catches its overflow may pass by that.
_CATCHES_OVERFLOW = re.compile(r"\bcatch\s*\([^)]*\b(Throwable|Error)\b")
_JUMPS = {f"{word}_statement" for word in ("return", "break", "continue", "throw", "yield")}
_TIDYING = {"close", "flush", "print", "println", "printf"}
# A finaliser runs in a later case, and a device bypasses the host's streams.
_TELLTALE_TEXT = re.compile(
    r"^finalize$|/dev/|/proc/|(StackOverflow|OutOfMemory|VirtualMachine)Error"
)
# Each JVM gives `Map.of` and `Set.of` an order of its own.
_SHUFFLED = _names("util", "Map Set")
_HASHED_BY_VALUE = _names("lang", "String Integer Long Double Character Boolean")
# Whether a lone byte is flushed differs between JDKs.
_SINGLE_BYTE_WRITE = Member("java/io/PrintStream", "write", "(I)V")


def _is_whole(name: str) -> bool:
    return name in _WHOLE_CLASSES or bool(_WHOLE_FAMILIES.fullmatch(name))


def may_try_warm(reachable: Iterable[ClassFile], sources: Iterable[str]) -> bool:
    texts = {text for each in reachable for text in each.texts}
    # A linked table is no instance of the stand-in for its parent.
    has_both = any(
        {f"java/util/{name}", f"java/util/Linked{name}"} <= texts for name in ("HashMap", "HashSet")
    )
    catches_overflow = any(map(_may_outlive_an_overflow, sources))
    return not (has_both or catches_overflow or any(map(_TELLTALE_TEXT.search, texts)))


def _may_outlive_an_overflow(source: str) -> bool:
    """Whether the program could go on after a stack overflow.

    A `finally` counts as a `catch` if it may jump, exit or read, and so never rethrow.
    """
    code = code_only(source)
    clauses = (
        (n for n in walk(parse(source)) if n.type == "finally_clause") if "finally" in code else ()
    )
    return bool(_CATCHES_OVERFLOW.search(code)) or any(
        node.type in _JUMPS or (node.type == "method_invocation" and name_of(node) not in _TIDYING)
        for clause in clauses
        for node in walk(clause)
    )


def has_known_parents(each: ClassFile, own: Mapping[str, ClassFile]) -> bool:
    return all(parent in own or _is_whole(parent) for parent in each.parents)


def is_allowed(member: Member, own: Mapping[str, ClassFile]) -> bool:
    # A student's class may have inherited the member, unless it declares it itself.
    declared = member.owner in own and any(
        name == member.name for name, _ in own[member.owner].methods
    )
    if not declared and (_NEVER.fullmatch(member.name) or member == _SINGLE_BYTE_WRITE):
        return False
    if not declared and _HASHES.fullmatch(member.name) and member.owner not in _HASHED_BY_VALUE:
        return False
    if member.owner in _SHUFFLED and member.name in ("of", "ofEntries", "copyOf"):
        return False
    if "ThreadGroup;" in member.descriptor:  # such a thread may choose the size of its stack
        return False
    return (
        member.owner in own
        or _is_whole(member.owner)
        or member.name in _SOME_MEMBERS.get(member.owner, "").split()
    )
