"""Reads the dates, times and lengths of time that an LMS or an instructor writes."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from datetime import timezone as fixed_offset
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from regcourse.model.terms import END_OF_DAY

BLACKBOARD_TIME = r"\d{4}(?:-\d\d){5}"
# No two of these languages have one name for different months.
_LANGUAGES = ["en", "de", "es", "fr", "it", "nl", "pt"]
_WITH_ZONE = re.compile(r"(.+\d(?: ?[AP]M)?) ([A-Z]{3,5}|[A-Za-z]+/[\w/+-]+)")
_LONGEST = 200


def read_time(text: str, timezone: tzinfo | None, *, or_day: bool = False) -> datetime | None:
    """The moment that `text` names, or None. It is naive if neither it nor `timezone` has a zone.

    With `or_day`, a date alone stands for the end of that day.
    """
    text = unicodedata.normalize("NFKC", " ".join(text.split()))
    named = _WITH_ZONE.fullmatch(text[:_LONGEST])
    with suppress(ValueError, KeyError, OverflowError, OSError):
        moment = _parse(named[1] if named else text, or_day) if len(text) <= _LONGEST else None
        if moment is None or not 1970 < moment.year < 3000:
            return None
        if named and not moment.tzinfo:
            timezone = _zone(named[2], moment, timezone)
        return moment.replace(tzinfo=moment.tzinfo or timezone)
    return None


def _parse(text: str, or_day: bool) -> datetime | None:
    # This comes first because ISO readers take its minutes and seconds for a UTC offset.
    if re.fullmatch(BLACKBOARD_TIME, text):
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    if re.match(r"\d{4}-\d\d-\d\d.\d\d:", text):
        with suppress(ValueError):
            return datetime.fromisoformat(re.sub(r" (?=[+-]\d)", "", text))
    # A file name cannot hold a colon, so Brightspace writes 9:05 as 905, and numbers its twins.
    text = re.sub(r"(\d{4},? \d\d?)_?(\d\d)(?!\d)", r"\1:\2", re.sub(r" ?\(\d+\)$", "", text))
    orders = ["DMY", "MDY"]  # If both can be read, they must give the same date.
    if re.match(r"\d{4}\D", text):
        orders = ["YMD"]
    elif re.match(r"\d\d?\. ?\d\d?\.", text):  # With dots the day comes first everywhere.
        orders = ["DMY"]
    readings = (_reader(order).get_date_data(text) for order in orders)
    found = {r.date_obj: r.period for r in readings if r.date_obj and _fits(r.date_obj, text)}
    if len(found) != 1:
        return None
    [(moment, period)] = found.items()
    if period == "time":
        return moment
    return datetime.combine(moment, END_OF_DAY, moment.tzinfo) if or_day else None


def _fits(moment: datetime, text: str) -> bool:
    """The library would rather move the numbers than refuse a day such as 30-Feb-26."""
    if year_first := re.match(r"\d{4}\D(\d\d?)\D", text):
        return int(year_first[1]) == moment.month
    year_last = re.match(r"\d\d?[-/. ]\w+[-/. ](\d++)(?!:)", text)
    return not year_last or year_last[1] in (f"{moment:%Y}", f"{moment:%y}")


@cache
def _reader(order: str) -> Any:
    from dateparser.date import DateDataParser

    settings: Any = {
        "STRICT_PARSING": True,
        "PARSERS": ["absolute-time"],
        "DATE_ORDER": order,
        "PREFER_LOCALE_DATE_ORDER": False,
        "RETURN_TIME_AS_PERIOD": True,
    }
    return DateDataParser(_LANGUAGES, try_previous_locales=False, settings=settings)


def _zone(name: str, moment: datetime, timezone: tzinfo | None) -> tzinfo:
    """PST is in California and in Manila, so such a name counts only if `timezone` then had it."""
    for fold in (0, 1):
        local = moment.replace(tzinfo=timezone, fold=fold)
        if local.tzname() == name and (offset := local.utcoffset()) is not None:
            return fixed_offset(offset, name)
    return ZoneInfo(name)


def read_length(text: str) -> timedelta | None:
    """`26:00` could be hours or minutes, and `2m` minutes or months, so neither is read."""
    import pytimeparse

    if text == "0":
        return timedelta()
    if len(text) > _LONGEST or re.fullmatch(r"[\d.,]*:\d+|\+?\d+ ?m|.*\d[.,]\d{3}.*", text):
        return None
    with suppress(ValueError):
        seconds = pytimeparse.parse(re.sub(r"(?<=\d),(?=\d)", ".", text))
        if seconds is not None and 0 <= seconds < 10**9:
            return timedelta(seconds=seconds)
    return None
