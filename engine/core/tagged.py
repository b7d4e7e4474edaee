"""Values that are saved under a stable tag, so that a class can move or be renamed without stranding a game."""

from functools import cache
from typing import Any, ClassVar, TypeVar

from pydantic import TypeAdapter

_CLASSES: dict[tuple[str, str], type["Tagged"]] = {}


class Tagged:
    """Subclasses are frozen dataclasses. A `tag` is unique within its `family`, and never changes."""

    __slots__ = ()
    family: ClassVar[str]
    tag: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "tag" in cls.__dict__:
            # A slotted dataclass is made twice: the second time, it has the fields that the first was given.
            earlier = _CLASSES.get((cls.family, cls.tag), cls)
            if earlier is not cls and not _remade(earlier, cls):
                raise TypeError(f"{cls.__name__} and {earlier.__name__} share the tag {cls.tag}")
            _CLASSES[cls.family, cls.tag] = cls


def _remade(earlier: type, later: type) -> bool:
    fields = vars(later).get("__dataclass_fields__")
    return fields is not None and fields is vars(earlier).get("__dataclass_fields__")


T = TypeVar("T", bound=Tagged)


def kinds(family: type[T]) -> list[type[T]]:
    """Return every class of a family that has been imported."""
    return [cls for cls in _CLASSES.values() if issubclass(cls, family)]


@cache
def _adapter(family: str, tag: str) -> TypeAdapter[Any]:
    if (family, tag) not in _CLASSES:
        raise ValueError(f"unknown {family} {tag!r}")
    return TypeAdapter(_CLASSES[family, tag])


def dump(value: Tagged) -> dict[str, Any]:
    """Return the value as plain JSON data."""
    return {"tag": value.tag, **_adapter(value.family, value.tag).dump_python(value, mode="json")}


def load(family: type[T], saved: object) -> T:
    if isinstance(saved, family):
        return saved
    if not isinstance(saved, dict):
        raise ValueError(f"a saved {family.family} must be an object")
    value: T = _adapter(family.family, str(saved.get("tag"))).validate_python(saved)
    return value
