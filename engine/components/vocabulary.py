"""The names of constants, tracks, marks and limits, which are declared once and so cannot be misspelled in use.

A `Name` is a kind of `str`, so that the data, saved games and events hold the plain name.
"""

import re
from collections.abc import Collection, Hashable, Iterable, Iterator
from typing import ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

K = TypeVar("K", bound=Hashable)

Period = Literal["segment", "phase", "turn"]


class Name(str):
    """Making a name declares it."""

    __slots__ = ()
    declared: ClassVar[set[str]]

    def __init_subclass__(cls) -> None:
        cls.declared = set()

    def __init__(self, name: str) -> None:
        self.declared.add(name)

    @classmethod
    def stored(cls, name: str) -> Self:
        """Take a name that comes from the data or a saved game, without declaring it."""
        return str.__new__(cls, name)


class Constant(Name):
    """A constant names a row of constants.csv, which `view.const` reads."""

    __slots__ = ()


class Track(Name):
    """A track names a row of tracks.csv, which `view.track` reads for an owner."""

    __slots__ = ()


class Mark(Name):
    """A mark is something noted on a unit, among its `marks`."""

    __slots__ = ()


class Constants(Generic[K]):
    """The keys of a family of constants fill the braces of a pattern. A key for several braces is a tuple.

    A family with no keys is open: the data says which members it has.
    """

    open_families: ClassVar[list[re.Pattern[str]]] = []

    def __init__(self, pattern: str, keys: Iterable[K] = ()) -> None:
        self._pattern = pattern
        self._form = re.compile(pattern.replace("{}", "(.+)"))
        self._members = {key: Constant(_filled(self._pattern, key)) for key in keys}
        if not self._members:
            self.open_families.append(self._form)

    def __getitem__(self, key: K) -> Constant:
        if member := self._members.get(key):
            return member
        if self._members:
            raise KeyError(f"The constants {self._pattern} have no key {key!r}")
        return Constant.stored(_filled(self._pattern, key))

    def __iter__(self) -> Iterator[K]:
        return iter(self._members)

    def key_of(self, name: str) -> str:
        """Return what fills the pattern's first braces in that name, or nothing if the name does not fit."""
        found = self._form.fullmatch(name)
        return found[1] if found else ""


class NumberedMark:
    """This kind of mark carries a number."""

    def __init__(self, name: str) -> None:
        self._prefix = f"{name}-"

    def __getitem__(self, number: int) -> Mark:
        return Mark.stored(f"{self._prefix}{number}")

    def among(self, marks: Iterable[str]) -> int | None:
        """Return the number that it carries, if it is among these marks."""
        return next((int(mark.removeprefix(self._prefix)) for mark in marks if mark.startswith(self._prefix)), None)


class Limit(NamedTuple):
    """A limit counts the uses of something until its span ends. Saved games hold the count under `key`."""

    span: Period
    key: str


class Limits(Generic[K]):
    """A family has a limit for each unit, place or side, which fills a pattern's braces. A tuple fills several."""

    def __init__(self, span: Period, pattern: str) -> None:
        self._span = span
        self._pattern = pattern

    def __getitem__(self, key: K) -> Limit:
        return Limit(self._span, _filled(self._pattern, key))


def _filled(pattern: str, key: Hashable) -> str:
    return pattern.format(*key) if isinstance(key, tuple) else pattern.format(key)


def missing_rows(constants: Collection[str], tracks: Collection[str]) -> dict[str, list[str]]:
    """Return the declared names that the data lacks, by the file that should have them."""
    absent = sorted(Constant.declared.difference(constants))
    absent += [family.pattern for family in Constants.open_families if not any(map(family.fullmatch, constants))]
    files = {"constants.csv": absent, "tracks.csv": sorted(Track.declared.difference(tracks))}
    return {file: names for file, names in files.items() if names}
