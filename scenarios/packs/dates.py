"""Works back from a date to what was typed. `1/7` becomes 7 January in one country and 1 July in another."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

# In English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTH_NAMES = (
    "jan january januar jän janv janvier ene enero gen",
    "feb february februar fév févr février febrero fev",
    "mar march mär mrz märz mars marzo mrt",
    "apr april avr avril abr abril",
    "may mai mayo mag mei",
    "jun june juni juin junio giu",
    "jul july juli juil juillet julio lug",
    "aug august aoû août ago agosto",
    "sep sept september septembre septiembre set",
    "oct october okt oktober octobre octubre ott out",
    "nov november novembre noviembre",
    "dec december dez dezember déc décembre dic diciembre",
)
MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}

_MIDNIGHT = re.compile(r"[ t](00?:00(:00)?z?|12:00(:00)? ?am)$")
_SERIAL_EPOCH = date(1899, 12, 30)
# The years that a spreadsheet may have filled in as the present one.
_PRESENT = range(2020, 2050)
# So many cells must show one order of day and month, and so many times as many as show the other.
_LEAST_EVIDENCE, _LEAST_MAJORITY = 2, 4

Numbers = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class _Date:
    """Where it is all digits, `month` is simply the first number and `day` the second."""

    month: int
    day: int
    year: int | None = None


def _parse(cell: str) -> _Date | None:
    if len(cell) > 30 or not re.search(r"[0-9]", cell):
        return None
    text = _MIDNIGHT.sub("", cell.lower())
    if re.fullmatch(r"[1-5][0-9]{4}", text):
        day = _SERIAL_EPOCH + timedelta(int(text))
        return _Date(day.month, day.day, day.year)
    parts = re.split(r"[-/., ]+", text.strip(". "))
    months = [MONTHS[part] for part in parts if part in MONTHS]
    digits = [part for part in parts if re.fullmatch(r"[0-9]{1,4}", part)]
    numbers = [int(part) for part in digits]
    if len(months) + len(digits) != len(parts):
        return None
    if len(months) == 1 and len(digits) == 1:
        return _Date(months[0], 1, numbers[0]) if len(digits[0]) == 4 else _Date(months[0], numbers[0])
    if len(months) == 1 and len(digits) == 2:
        return _Date(months[0], numbers[0], _year(numbers[1]))
    if months or len(digits) != 3 or not re.fullmatch(r"\d+([-/.])\d+\1\d+", text):
        return None
    if len(digits[0]) == 4:
        return _Date(numbers[1], numbers[2], numbers[0])
    # `2-3-4` and `2-3-24` are as they were typed.
    written_out = len(digits[2]) == 4 or (len(digits[2]) == 2 and ("-" not in text or digits[2][0] == "0"))
    return _Date(numbers[0], numbers[1], _year(numbers[2])) if written_out else None


def _year(number: int) -> int:
    return number if number > 99 else number + (2000 if number < 50 else 1900)


def is_date(cell: str) -> bool:
    return _parse(cell) is not None


class Calendar:
    """Records what one table's dates show of the spreadsheet that made them."""

    def __init__(self) -> None:
        self._month_first: Counter[bool] = Counter()
        self._filled_years: set[int] = set()

    def observe(self, cell: str, known: Callable[[Numbers], bool]) -> None:
        """`known` says whether the data has this where the cell is."""
        if not (found := _parse(cell)) or (found.day == 1 and found.year and found.year not in _PRESENT):
            return
        if found.year and 1 not in (found.day, found.month):
            self._filled_years.add(found.year)
        month_first, day_first = known((found.month, found.day)), known((found.day, found.month))
        if month_first != day_first and found.day <= 12:
            self._month_first[month_first] += 1

    def readings(self, cell: str, possible: Callable[[Numbers], bool]) -> list[Numbers]:
        """All that may have been typed. If there is one, it is certain."""
        if not (found := _parse(cell)):
            return []
        pairs: list[Numbers] = [(found.month, found.day), (found.day, found.month)]
        others: list[Numbers] = []
        if found.year:
            year = found.year % 100
            others = [(*pair, year) for pair in pairs] + [(year, *pair) for pair in pairs]
            if found.year not in self._filled_years:
                others += [(month, year) for month, day in pairs if day == 1]
            if found.year not in _PRESENT or (self._filled_years and found.year not in self._filled_years):
                pairs = []
        if len(pairs := [pair for pair in pairs if possible(pair)]) == 2:
            for month_first, pair in zip((True, False), tuple(pairs), strict=True):
                shown, against = self._month_first[month_first], self._month_first[not month_first]
                if shown >= max(_LEAST_EVIDENCE, _LEAST_MAJORITY * against):
                    pairs = [pair]
        return list(dict.fromkeys([*pairs, *filter(possible, others)]))
