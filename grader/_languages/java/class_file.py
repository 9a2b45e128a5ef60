"""Just enough of the class-file format (JVM specification, chapter 4) to see what a class uses."""

import re
import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

_UTF8, _LONG, _DOUBLE, _CLASS, _STRING = 1, 5, 6, 7, 8
_MEMBER_TAGS = (9, 10, 11)
_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4}
_SIZES |= {15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}
_PRIMITIVES = {"B": "byte", "C": "char", "D": "double", "F": "float", "I": "int", "J": "long"}
_PRIMITIVES |= {"S": "short", "V": "void", "Z": "boolean"}
PUBLIC, PRIVATE, STATIC = 0x1, 0x2, 0x8


class MalformedClassError(ValueError):
    pass


@dataclass(frozen=True)
class Member:
    owner: str
    name: str
    descriptor: str

    @property
    def signature(self) -> str:
        """The type that it gives, and its name, as source spells them: `char[][] load`."""
        given = self.descriptor.rpartition(")")[2]
        element = given.lstrip("[")
        name = _PRIMITIVES.get(element) or re.split("[/$]", element[1:-1])[-1]
        return f"{name}{'[]' * given.count('[')} {self.name}"


def _utf8_entry(text: bytes) -> bytes:
    return struct.pack(">BH", _UTF8, len(text)) + text


class ClassFile:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 8
        self._pool: dict[int, tuple[int, int]] = {}  # index to tag and offset
        try:
            if data[:4] != b"\xca\xfe\xba\xbe":
                raise MalformedClassError("not a class file")
            self._read_pool()
            self._read_body()
            self.texts = [self._text(index) for index in self._indexes(_UTF8)]
            self.classes = [self._class_name(index) for index in self._indexes(_CLASS)]
            self._uses = {index: self._member(index) for index in self._indexes(*_MEMBER_TAGS)}
        except (struct.error, KeyError, IndexError) as error:
            raise MalformedClassError("the class file is cut short or damaged") from error

    @property
    def uses(self) -> list[Member]:
        return list(self._uses.values())

    def redirected(self, new_owners: Mapping[Member, str], renamed: Mapping[str, str]) -> bytes:
        """The class with these members looked for in other classes, and with these classes going
        by other names."""
        data, added, count = bytearray(self._data), b"", self._pool_count
        for owner in sorted(set(new_owners.values())):
            added += _utf8_entry(owner.encode()) + struct.pack(">BH", _CLASS, count)
            for index in (i for i, used in self._uses.items() if new_owners.get(used) == owner):
                struct.pack_into(">H", data, self._pool[index][1], count + 1)
            count += 2
        data[self._pool_end : self._pool_end] = added
        struct.pack_into(">H", data, 8, count)
        literals = {self._field(index) for index in self._indexes(_STRING)}
        # From the end, as each change moves all that follows it.
        for index in sorted(set(self._indexes(_UTF8)) - literals, reverse=True):
            start = self._pool[index][1]
            end = start + 2 + self._field(index)
            text = old = self._data[start + 2 : end]
            for name, new in ((a.encode(), b.encode()) for a, b in renamed.items()):
                text = new if text == name else text.replace(b"L%b;" % name, b"L%b;" % new)
            if text != old:
                data[start - 1 : end] = _utf8_entry(text)
        return bytes(data)

    def _next(self, size: int = 2) -> int:
        (value,) = struct.unpack_from({1: ">B", 2: ">H", 4: ">I"}[size], self._data, self._at)
        self._at += size
        return int(value)

    def _read_pool(self) -> None:
        self._pool_count, index = self._next(), 1
        while index < self._pool_count:
            tag = self._next(1)
            self._pool[index] = tag, self._at
            size = self._next() if tag == _UTF8 else _SIZES[tag]
            self._at += size
            index += 2 if tag in (_LONG, _DOUBLE) else 1
        self._pool_end = self._at

    def _read_body(self) -> None:
        self._next()
        self.name = self._class_name(self._next())
        parents = [self._next(), *(self._next() for _ in range(self._next()))]
        self.parents = [self._class_name(index) for index in parents if index]
        self._read_members()
        self.methods = self._read_members()

    def _read_members(self) -> dict[tuple[str, str], int]:
        """Access flags by name and descriptor."""
        members = {}
        for _ in range(self._next()):
            flags, name, descriptor = self._next(), self._next(), self._next()
            members[self._text(name), self._text(descriptor)] = flags
            for _ in range(self._next()):
                self._next()
                length = self._next(4)
                self._at += length
        return members

    def _indexes(self, *tags: int) -> Iterator[int]:
        return (index for index, (tag, _) in self._pool.items() if tag in tags)

    def _field(self, index: int, position: int = 0) -> int:
        return int(struct.unpack_from(">H", self._data, self._pool[index][1] + 2 * position)[0])

    def _text(self, index: int) -> str:
        start = self._pool[index][1] + 2
        return self._data[start : start + self._field(index)].decode(errors="replace")

    def _class_name(self, index: int) -> str:
        return self._text(self._field(index))

    def _member(self, index: int) -> Member:
        signature = self._field(index, 1)
        return Member(
            self._class_name(self._field(index)),
            self._text(self._field(signature)),
            self._text(self._field(signature, 1)),
        )
