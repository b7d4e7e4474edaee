"""A correction, the forms that features give for one, and reading and making it."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Literal

from engine.core.choices import next_choices
from engine.core.errors import Illegal, Malformed, listed
from engine.core.events import Umpired
from engine.core.game import Game, Report, sketch_of
from engine.core.state import Asked
from engine.core.view import View
from engine.notation import clean, did_you_mean, quoted
from engine.notation.spelling import clauses
from engine.series.decisions import Withdrawal

Change = Callable[[Game], None]


@dataclass(frozen=True, slots=True)
class Correction:
    """`what` can be shown to everyone: it is made from the public view, and never repeats the words typed.

    It is the same correction for as long as its `what` and its `basis` read the same.
    """

    what: str
    change: Change
    # Only those to the position can be joined, since what follows from the others can't be foreseen.
    scope: Literal["position", "dice", "course"] = "position"
    basis: str = ""


# It may return None to pass the words on to the next form that they fit.
Reader = Callable[[View, re.Match[str]], Correction | None]


@dataclass(frozen=True, slots=True)
class Form:
    pattern: str
    read: Reader
    example: str
    meaning: str
    advanced: bool
    needs: str
    last: bool


FORMS: list[Form] = []


def form(
    pattern: str, example: str, meaning: str, *, advanced: bool = False, needs: str = "", last: bool = False
) -> Callable[[Reader], Reader]:
    """Register a function that reads a correction that fits the pattern.

    An `advanced` form is only for the Advanced Game, where it is tried first, and a `last` one takes what no other
    will. The example is shown only with the option that it `needs`.
    """

    def register(reader: Reader) -> Reader:
        FORMS.append(Form(pattern, reader, example, meaning, advanced, needs, last))
        return reader

    return register


def examples(advanced: bool, options: Container[str] = ()) -> dict[str, str]:
    """Return one of each form, with what it does, in alphabetical order."""
    fitting = (each for each in FORMS if (advanced or not each.advanced) and (not each.needs or each.needs in options))
    return dict(sorted((each.example, each.meaning) for each in fitting))


def one_of(word: str, words: list[str] | tuple[str, ...], what: str) -> str:
    """Match a word with one of these, whatever its case and hyphens."""
    found = next((known for known in words if bare(known) == bare(word)), None)
    if found is None:
        advice = did_you_mean(word, words) or f"Choose {listed(words, most=40)}."
        raise Malformed(f"{quoted(word)} is not {what}", advice=advice)
    return found


def bare(word: str) -> str:
    return re.sub(r"[\s_-]", "", word).lower()


def read_side(view: View, word: str, *others: str) -> str:
    return one_of(
        {"iran": "non-allied", "allies": "allied"}.get(word, word), (*view.scenario.belligerents, *others), "a side"
    )


def moment(view: View) -> str:
    """Return a key that tells the decisions that are open from any later ones like them."""
    return " ".join(
        f"{each.side} {each.stage} {view.get(Asked).count(each.side, each.stage)}" for each in view.decisions
    )


MOST_JOINED = 20


def read_correction(view: View, text: str) -> Correction:
    """Read a correction from the public view, so that neither it nor a refusal tells anything.

    Keep the text, and read it again later. Corrections to the position may be joined by `then`, and each is read as the
    one before leaves things.
    """
    if view.outcome:
        raise Illegal("The game is over")
    parts = re.split(r"(?: and)? then ", clean(text))
    if len(parts) > MOST_JOINED:
        raise Malformed(f"That is too long: join up to {MOST_JOINED} corrections")
    sketch, read = sketch_of(view), []
    for part in parts:
        read.append(correction := _read(sketch.view(), next(iter(clauses(part, 1)), "")))
        if correction.scope == "position":
            correction.change(sketch)
            _require_answerable(sketch)
        elif len(parts) > 1:
            raise Malformed(f"{quoted(part)} can't be joined to other corrections", advice="Give it by itself.")

    def change(game: Game) -> None:
        for each in read:
            each.change(game)

    what = "; ".join(each.what if each is read[0] else each.what[0].lower() + each.what[1:] for each in read)
    return Correction(what, change, read[0].scope, " ".join(each.basis for each in read))


def correct(game: Game, text: str) -> Report:
    """Announce a correction, make it and run on. If anything is raised, the game is as it was."""
    correction = read_correction(game.view(), text)

    def change() -> None:
        game.tell(Umpired(correction.what))
        correction.change(game)
        if correction.scope != "dice":
            game.renumber(game.scenario.sides)

    return game.act(change)


def _read(view: View, clause: str) -> Correction:
    for each in sorted(FORMS, key=lambda each: (not each.advanced, each.last)):
        found = re.fullmatch(each.pattern, clause) if view.scenario.advanced or not each.advanced else None
        if found and (correction := each.read(view, found)):
            return correction
    word, forms = next(iter(clause.split()), ""), examples(view.scenario.advanced, view.options)
    alike = " or ".join(f"'umpire {example}'" for example in forms if example.split()[0] == word)
    advice = f"Write it like {alike}." if alike else did_you_mean(word, {example.split()[0] for example in forms})
    raise Malformed(f"I can't read the correction {quoted(clause)}", advice=advice or "'umpire' alone lists them.")


def _require_answerable(sketch: Game) -> None:
    """A retreat is the one decision that can be neither declined nor left to a default."""
    for decision in sketch.decisions:
        if isinstance(decision, Withdrawal) and not any(next_choices(sketch.view(decision.side))):
            raise Illegal("That would leave the retreat with no way to go", advice="Finish or skip it first.")
