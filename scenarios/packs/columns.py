"""The kinds of cell. Each reads the ways in which people write it, and gives the one that the data uses."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from engine.components.charts import SIXTHS
from engine.notation.spelling import clean, key

# The data's own spelling of each name, by its `folded` form.
Spellings = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Column:
    """`read` raises ValueError, and then `wanted` says what to write.

    A blank cell empties an `optional` column, and leaves any other as it was. `refers` lists the columns, as
    `file:column`, whose spellings it shares. `joiner` is what stood between the numbers of a cell that became a date.
    Only a `strict` column has so few forms that a date can be worked back to a new value.
    """

    read: Callable[[str, Spellings], str]
    wanted: str
    optional: bool = False
    refers: tuple[str, ...] = ()
    joiner: str = "/"
    strict: bool = False


def optional(column: Column) -> Column:
    return replace(column, optional=True)


def folded(name: str) -> str:
    return (name.lower() if name.isascii() and name.isalnum() else key(clean(name))) or name


def _matched(pattern: str, cell: str) -> re.Match[str]:
    if match := re.fullmatch(pattern, cell, re.IGNORECASE | re.ASCII):
        return match
    raise ValueError(cell)


def _whole(cell: str, _: Spellings) -> str:
    # `9,999` is whole only as thousands, but `1,000` could be one or a thousand.
    cell = re.sub(r"^([1-9])[,.' ](?!000)(\d{3})$", r"\1\2", re.sub(r"^\((\d+)\)$", r"-\1", cell))
    return str(int(_matched(r"([+-]?\d{1,6})([.,]00?)?", cell)[1]))


def _decimal(cell: str) -> Fraction:
    _matched(r"\+?(\d{1,3}|\d{0,3}[.,]\d{1,20}|\d{1,2}/0?[1-9])", cell)
    return Fraction(cell.replace(",", "."))


def _halves(cell: str, _: Spellings) -> str:
    return f"{float(_decimal(cell)):g}"


def _cost(cell: str, _: Spellings) -> str:
    if cell.upper() == "P":
        return "P"
    cost = _decimal(cell)
    sixths = round(cost * SIXTHS)
    # A spreadsheet rounds a third. Nobody writes a whole cost as `2/1`, which is 1/2 made into a date and back.
    if not 0 < sixths < 100 * SIXTHS or abs(cost * SIXTHS - sixths) > 0.03 or re.search(r"/0?1$", cell):
        raise ValueError(cell)
    return str(Fraction(sixths, SIXTHS))


def _odds(cell: str, _: Spellings) -> str:
    """A spreadsheet takes `1:3` for three minutes past one."""
    match = _matched(r"(\d{1,2}(?:[.,]\d{1,2})?) ?: ?(\d{1,2}(?:[.,]\d{1,2})?)(:00)?( ?am)?", cell)
    attack, defense = _decimal(match[1]), _decimal(match[2])
    if not (attack and defense):
        raise ValueError(cell)
    return f"{float(attack):g}:{float(defense):g}"


def _result(cell: str, _: Spellings) -> str:
    attacker, defender, retreat = _matched(r"0?([\d-])/0?([\d-])(R?)", cell.replace(" ", "")).groups()
    return f"{attacker}/{defender}{retreat.upper()}".replace("0", "-")


def _fire(cell: str, _: Spellings) -> str:
    star, points = _matched(r"(\*?) ?([\d-])([.,]00?)?", cell).group(1, 2)
    return star + points.replace("-", "0") if star else points.replace("0", "-")


def _flag(cell: str, _: Spellings) -> str:
    if re.fullmatch(r"1([.,]00?)?|x|y|yes|t|true|wahr|vrai|verdadero|ja|oui|✓", cell.lower()):
        return "1"
    _matched(r"0([.,]00?)?|-|n|no|f|false|falsch|faux|falso|nein|non", cell)
    return "0"


def _hex(cell: str, _: Spellings) -> str:
    return "".join(_matched(r"(\d?)[,.' ]?(\d{3})(?:[.,]00?)?", cell).groups()).zfill(4)


def _turns(cell: str, _: Spellings) -> str:
    first, last, onward = _matched(r"(\d{1,2})(?:[.,]00?|-(\d{1,2})|(\+))?", cell.replace(" ", "")).groups()
    if last and int(last) < int(first):
        raise ValueError(cell)
    return f"{int(first)}-{int(last)}" if last else f"{int(first)}{onward or ''}"


def _values(cell: str, _: Spellings) -> str:
    return "-".join(str(int(each)) for each in _matched(r"(\d\d?) ?- ?(\d\d?) ?- ?(\d\d?)", cell).groups())


def _text(cell: str, _: Spellings) -> str:
    return cell


def _name(cell: str, spellings: Spellings) -> str:
    cell = re.sub(r"^(\d+)[.,]00?$", r"\1", cell)
    return spellings.get(folded(cell)) or spellings.get(folded(re.sub(r"\b0(?=\d\b)", "", cell)), cell)


def _keyword(cell: str, spellings: Spellings) -> str:
    return spellings.get(folded(cell)) or _name(cell.lower(), spellings)


def _place(cell: str, spellings: Spellings) -> str:
    try:
        return spellings.get(folded(cell)) or _hex(cell, spellings)
    except ValueError:
        return _keyword(cell, spellings)


def _needs(cell: str, spellings: Spellings) -> str:
    if level := re.fullmatch(r"([A-Za-z]+) ?[: ] ?(\d+)", cell):
        return f"{_keyword(level[1], spellings)}:{level[2]}"
    return _keyword(cell, spellings)


def _several(read: Callable[[str, Spellings], str]) -> Callable[[str, Spellings], str]:
    def read_each(cell: str, spellings: Spellings) -> str:
        one_number = re.fullmatch(r"\d[,.]\d{3}|\d+[.,]00?", cell)
        words = [cell] if one_number else re.findall(r"[^\s,;|]+", cell)
        return " ".join(read(word, spellings) for word in words)

    return read_each


def _aliases(cell: str, _: Spellings) -> str:
    return "|".join(filter(None, (name.strip() for name in cell.split("|"))))


WHOLE = Column(_whole, "a whole number")
HALVES = Column(_halves, "a number such as 1 or 0.5")
COST = Column(_cost, "a cost such as 2, 1/2 or P", strict=True)
ODDS = Column(_odds, "odds such as 1.5:1", optional=True)
RESULT = Column(_result, "a result such as 1/2R or -/1", strict=True)
FIRE = Column(_fire, "a result such as *2, 1 or -")
FLAG = Column(_flag, "1 for yes or 0 for no")
HEX = Column(_hex, "a hex number such as 0803")
TURNS = Column(_turns, "turns such as 3, 2-3 or 7+", optional=True, joiner="-", strict=True)
VALUES = Column(_values, "attack, defense and movement such as 2-3-4", joiner="-", strict=True)
NEEDS = Column(_needs, "an option or a nation", optional=True, refers=("nations:id",))
TEXT = Column(_text, "text")
ALIASES = Column(_aliases, "names with | between them", optional=True)


def name(*refers: str) -> Column:
    """A new one keeps its capitals."""
    return Column(_name, "a name", refers=refers)


def keyword(*refers: str) -> Column:
    return Column(_keyword, "a word", refers=refers)


def keywords(*refers: str) -> Column:
    return Column(_several(_keyword), "words", refers=refers)


def place(*refers: str) -> Column:
    return Column(_place, "a hex number or a box", refers=("boxes:id", *refers))


def places(*refers: str) -> Column:
    return Column(_several(_place), "hex numbers or boxes", refers=("boxes:id", *refers))


def marks(*words: str, several: bool = False) -> Column:
    """Read a cell of one of the Advanced Game's charts, where `Air*` is not `Air`, and 0 is no effect."""
    spellings = {word.lower(): word for word in words}

    def read(cell: str, _: Spellings) -> str:
        plain = re.sub(r"(?<=\d)[.,]00?$", "", cell.lower().replace(" *", "*"))
        if plain in ("-", "0"):
            return "-"
        given = re.findall(r"[^\s,;+]+", plain) if several else [plain]
        if not given or not spellings.keys() >= set(given):
            raise ValueError(cell)
        return " ".join(spellings[word] for word in given)

    return Column(read, f"{'any' if several else 'one'} of {', '.join(words)}, or - for nothing")


def choice(*words: str) -> Column:
    spellings = {folded(word): word for word in words if word}

    def read(cell: str, _: Spellings) -> str:
        if folded(cell) not in spellings:
            raise ValueError(cell)
        return spellings[folded(cell)]

    return Column(read, f"one of {', '.join(spellings.values())}", optional="" in words)
