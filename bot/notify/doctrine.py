"""A side's doctrine as its players are shown it."""

import engine
from bot.games.delegation import doctrine_of
from bot.games.match import Match
from bot.lines import Action
from bot.messages import Bold, Button, Span, paragraphs
from bot.text import side_title
from engine.core.dice import Dice
from engine.core.state import Ledger, State
from engine.core.view import View
from engine.players.doctrine import describe


def introduce(match: Match) -> None:
    """Show each player their doctrine at the start, so that none finds Air Points spent by one they never saw."""
    for seat in match.saved.seats if len(match.scenario.sides) > 1 else ():
        prompted = set(match.saved.sides_of(seat.user)) & set(match.details.waiting)
        change = [] if prompted else [doctrine_button(match, seat.side, "Change doctrine", "")]
        match.write_to(seat.user, *doctrine_words(match, seat.side, ""), buttons=change)


def doctrine_words(match: Match, side: str, news: str) -> tuple[Span, ...]:
    current = doctrine_of(match, side)
    habits, own = describe(side_view(match, side), current)
    heading: list[Span] = [news, Bold(f"{side_title(side)} doctrine in game {match.code}: {current.preset}")]
    about = f"These secret standing orders are yours to change at any time. The preset {current.habits.summary}."
    numbered = ["Your own instructions, which come first:", *(f"\n{n}. {words}" for n, words in enumerate(own, 1))]
    return paragraphs(heading, [about], *([line] for line in habits), numbered if own else [])


def doctrine_button(match: Match, side: str, label: str, words: str) -> Button:
    return Action.DOCTRINE.button(label, words, game=match.code, side=side)


def side_view(match: Match, side: str) -> View:
    """Return the side's view, which in the lobby is of an empty board."""
    if match.saved.state:
        return match.game.view(side)
    state = State(match.scenario.id, match.details.options)
    return engine.resume(match.components, state, Ledger(), Dice("")).view(side)
