"""Dates and times as people type them. Only what could mean two things is refused."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from unicodedata import normalize
from zoneinfo import ZoneInfo, available_timezones

from grader._base.errors import nearest

_EXAMPLE = "2026-02-11 23:59"
_YEARS = range(1900, 9000)  # so that any zone or extension can be added
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_NAMED_ZONE = re.compile(r"[\s(\[]+([A-Za-z_]+(?:/[\w+-]+)+)[)\]]?$")
_OFFSET = re.compile(
    r"(?:\s*(?:UTC|GMT)\s*|\s+|(?<=:\d\d)|(?<=\.\d\d\d)|(?<=\.\d{6}))([+-])(\d\d?)(?::?(\d\d))?$",
    re.I,
)
_UTC = re.compile(r"(?:(?<=\d)|\s+)(?:Z|UTC|GMT)$", re.I)
_HALF = r"(?:\s*(?P<half>[ap])\.?\s?m\b\.?)"
_CLOCKS = (
    r"(?P<hour>\d\d?)(?::|\.|h)(?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?" + _HALF + "?",
    r"(?P<hour>\d\d?)(?P<minute>\d\d)?(?P<second>)" + _HALF,
    r"(?P<hour>[012]\d)(?P<minute>[0-5]\d)?(?P<second>[0-5]\d)?(?P<half>)",
)


def parse_moment(text: str) -> datetime:
    """Read a date and time, or raise `ValueError` with advice. A bare date ends at 23:59:59."""
    plain = normalize("NFKC", text).replace("\u2212", "-")  # a CJK keyboard types wide colons
    rest, zone = _split_zone(" ".join(plain.split()))
    rest = re.sub(r"(?i)\b(?:12\s*)?noon$", "12:00", rest)
    readings = [(rest, "23:59:59")]
    for gap in re.finditer(r"(?i),? (?:at )?|(?<=\d)T(?=\d)", rest):
        before, after = rest[: gap.start()], rest[gap.end() :]
        readings += [(before, after), (after, before)]
    for day_text, clock_text in readings:
        if (clock := _clock(clock_text)) is not None and (day := _day(day_text, text)):
            return _in_zone(datetime.combine(day, time()) + clock, zone, text)
    if re.search(r" (?![AP]M$)[A-Z]{2,5}$", rest):
        raise ValueError(
            f"'{text}' ends in an abbreviation, which several zones may share. "
            f"Name the zone, as in {_EXAMPLE} America/New_York."
        )
    raise ValueError(f"expected a time such as {_EXAMPLE}, not '{text}'.")


def _split_zone(text: str) -> tuple[str, tzinfo | None]:
    if named := _NAMED_ZONE.search(text):
        zones = {name.casefold(): name for name in available_timezones()}
        if named[1].casefold() not in zones:
            raise ValueError(f"there is no zone '{named[1]}'. {nearest(named[1], zones.values())}")
        return text[: named.start()], ZoneInfo(zones[named[1].casefold()])
    if (offset := _OFFSET.search(text)) and int(offset[2]) < 24:
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return text[: offset.start()], timezone(size if offset[1] == "+" else -size)
    if utc := _UTC.search(text):
        return text[: utc.start()], timezone.utc
    return text, None


def _clock(text: str) -> timedelta | None:
    """The time since midnight, if the text is a time of day."""
    found = next(filter(None, (re.fullmatch(shape, text, re.I) for shape in _CLOCKS)), None)
    if not found:
        return None
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if found["half"] and hour <= 12:
        hour = hour % 12 + (12 if found["half"] in "Pp" else 0)
    elif found["half"] and found["half"] in "Aa":
        return None
    clock = timedelta(hours=hour, minutes=minute, seconds=second)
    return clock if max(minute, second) < 60 and clock <= timedelta(days=1) else None


def _day(text: str, whole: str) -> date | None:
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text.lower())
    if not re.fullmatch(r"[a-z\d\s,./-]+", text):
        return None
    words = re.findall(r"[a-z]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text))
    weekday = _position(words[0], _WEEKDAYS) if words else None
    months = [_position(word, _MONTHS) for word in words[bool(weekday) :]]
    days = _possible_days(re.findall(r"\d+", text), months)
    if any(day.year not in _YEARS for day in days):
        raise ValueError(f"the year in '{whole}' is too far off. Check it.")
    if weekday and days and not (days := {day for day in days if day.isoweekday() == weekday}):
        raise ValueError(f"in '{whole}', the weekday does not fit the date. Fix one of them.")
    if len(days) > 1:
        choices = " or ".join(f"{day.day} {day:%B}" for day in sorted(days))
        raise ValueError(f"'{whole}' could be {choices}. Write it as {_EXAMPLE}.")
    return next(iter(days), None)


def _position(word: str, names: str) -> int | None:
    fits = (n for n, name in enumerate(names.split(), 1) if len(word) > 2 and name.startswith(word))
    return next(fits, None)


def _possible_days(numbers: list[str], months: list[int | None]) -> set[date]:
    years = [number for number in numbers if len(number) == 4]
    small = [int(number) for number in numbers if len(number) <= 2]
    if len(years) != 1 or len(numbers) + len(months) != 3 or len(small) + len(months) != 2:
        return set()
    if months:
        orders = [(months[0] or 0, day) for day in small]
    elif numbers[0] == years[0]:
        orders = [(small[0], small[1])]
    else:
        orders = [(small[0], small[1]), (small[1], small[0])]
    days = set()
    for month, day in orders:
        with suppress(ValueError):
            days.add(date(int(years[0]), month, day))
    return days


def _in_zone(moment: datetime, zone: tzinfo | None, text: str) -> datetime:
    earlier, later = (moment.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    if earlier.utcoffset() != later.utcoffset():
        raise ValueError(
            f"the clocks change at '{text}', so it comes twice or not at all. "
            "Choose another time, or give an offset such as -05:00."
        )
    return earlier
