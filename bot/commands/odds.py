"""`odds`: what an order is likely to bring, before it is given."""

import re
from collections.abc import Iterator

from bot.lines import Action
from bot.messages import Code, Parameter, Span, paragraphs
from bot.notify.controls import Controls
from bot.referee.call import Call
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.text.odds import forecasts
from engine.advanced.strikes.orders import Bombard
from engine.core.choices import CAUTIONS, STAKES, confirmed
from engine.core.errors import Illegal
from engine.core.orders import Order
from engine.core.view import View
from engine.forecasts import forecast, when_asked_for
from engine.forecasts.what_if import when_it_bombards
from engine.notation import clean, complete, find_place, find_unit, order_kind, parse, parse_draft, with_verb, write
from engine.series.air.points import has_air_units
from engine.series.decisions import Defense
from engine.series.ground.attack import attack_in_force
from engine.series.ground.odds import clearing_forecast
from engine.series.orders import Attack, Defend

_EXAMPLES = ("attack 2209 with 173 air 2", "drop 173 on 2409", "sail AMPH1 to gulf-sea", "clear 2310 with 1/82")
_WITH_AIR_UNITS = ("airstrike on 2706-airbase with F-15E/1", "raid iran-sams", "pair F-22/1 with F-14/1")


def _examples(view: View) -> tuple[str, ...]:
    return _EXAMPLES + _WITH_AIR_UNITS if has_air_units(view) else _EXAMPLES


def own_view(call: Call) -> View:
    """Return the view of the caller's side in a running game: of several, the one that is to move."""
    sides = call.player_sides()
    match = call.started
    if match.saved.stage != "playing":
        raise Refused("illegal", f"Game {match.code} is over. ", Code("new"), " opens another.")
    return match.game.view(call.viewer() or sides[0])


def odds(call: Call, text: str) -> None:
    view = own_view(call)
    word, rest = first_word(text or (Defend.tag if isinstance(view.decision, Defense) else ""))
    if not word:
        examples: list[list[Span]] = [[Code(f"odds {example}")] for example in _examples(view)]
        raise Refused("malformed", *paragraphs(["The odds of what? Give any order after it, like these:"], *examples))
    if word in ("clear", "clearing"):
        call.say(*_clearing(view, rest))
        return
    word, rest = first_word(with_verb(view, f"{word} {rest}"))
    kind = order_kind(word)
    tried = when_asked_for(view, kind) if kind else view
    text = _with_everyone(tried, f"{word} {rest}") if kind is Attack else f"{word} {rest}"
    order = confirmed(parse_draft(tried, text)) or parse(tried, text)
    if isinstance(order, Bombard):
        tried = when_it_bombards(view, order)
    words = chances(tried, order)
    if tried is view:
        assert view.side
        controls = Controls(call.match, view.side)
        change = [controls.button("Change it", Action.DRAFT, write(order))] if order.grammar else []
        call.say(
            *paragraphs([Code(write(order))], words),
            buttons=(controls.give(order), *change, controls.button("Start over", Action.ORDER)),
        )
    else:
        later = Action.PLAN.button("Plan", game=call.match.code, side=view.side)
        heading: list[Span] = ["If you could give ", Code(write(order)), " now, with everything where it is:"]
        call.say(*paragraphs(heading, words), buttons=[later])


def _with_everyone(view: View, text: str) -> str:
    """An attack that names only its target is tried with every unit that could join it."""
    begun = parse_draft(view, text)
    if [slot for slot, _ in begun.words] != ["target"]:
        return text
    attack = attack_in_force(view, view.side or "", begun.one("target"))
    if not attack.units:
        raise Illegal(f"No unit of yours can attack {view.name(begun.one('target'))}", "SR 9.1")
    return write(attack)


def chances(view: View, order: Order) -> list[Span]:
    """Describe the order's odds, or raise a refusal if it is not legal in that view."""
    words = forecasts(forecast(view, order)) or ["It is legal, and nothing is rolled for it."]
    caution = " ".join(each.text for each in CAUTIONS(view, order))
    return list(paragraphs(words, [caution], [" ".join(STAKES(view, order))]))


def _clearing(view: View, text: str) -> list[Span]:
    where, _, units = clean(text).partition(" with ")
    ids = [find_unit(view, word) for word in re.split(r"\s+", units) if word not in ("", "and")]
    return forecasts(clearing_forecast(view, find_place(view, where), view.own(view.side or "", ids)))


def next_words(view: View, words: list[str]) -> Iterator[tuple[str, str]]:
    """Yield the ways to go on with an order in that view, each as a label and what it adds."""
    typed = "".join(f"{word} " for word in words)
    return ((label, text[len(typed) :]) for label, text in complete(view, typed) if text.startswith(typed))


def _suggest(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    view = own_view(call)
    if not words:
        yield from ((example, example.split()[0]) for example in _examples(view))
    elif kind := order_kind(first_word(with_verb(view, " ".join(words)))[0]):
        yield from next_words(when_asked_for(view, kind), words)


COMMANDS = (
    Command(
        "odds",
        "odds ORDER",
        "The columns, modifiers and chances of an order, without giving it",
        odds,
        (Parameter("order", "Any order, or: clear PLACE with UNITS", required=False),),
        details="It works out of turn too. 'odds attack PLACE' supposes every unit that could join in, and"
        " 'odds clear PLACE [with UNITS]' gives the chance of clearing a place.",
        synonyms=("preview", "chances"),
        suggest=_suggest,
        rank=330,
    ),
)
