"""What a game that has not started shows: its seats, its options and its promise about the dice."""

from bot.games.match import Match
from bot.lines import Action
from bot.messages import Bold, Button, Code, Span, paragraphs
from bot.text import side_title
from bot.text.options import summary, total
from engine.components.scenario import Scenario
from engine.core.dice import commitment
from engine.core.errors import listed
from engine.options import OPTIONS, UPDATES, Option


def seating(match: Match) -> list[Span]:
    names = {side: listed((s.name for s in match.saved.seats_of(side)), "and") for side in match.scenario.sides}
    return ["; ".join(f"{side_title(side)}: {name or 'free'}" for side, name in names.items()) + "."]


def post_beginning(match: Match) -> None:
    match.post(*paragraphs([Bold(f"Game {match.code} begins."), " ", *seating(match)], options_in_force(match)))


def free_sides(match: Match) -> list[str]:
    return [side for side in match.scenario.sides if not match.saved.seats_of(side)]


def lobby_buttons(match: Match) -> list[Button]:
    buttons = [Action.JOIN.button(f"Join as {side_title(side)}", side, game=match.code) for side in free_sides(match)]
    if match.saved.seats:
        buttons += (
            Action.SEAT_COMPUTER.button(f"Computer as {side_title(s)}", s, game=match.code) for s in free_sides(match)
        )
    options = [Action.OPTION.button("Options", game=match.code)] if offered(match.scenario) else []
    return [*(buttons or [Action.START.button("Start", game=match.code)]), *options]


def next_step(match: Match) -> list[Span]:
    if free := free_sides(match):
        return ["Take a side with ", Code(f"join {free[0]}"), ". Any words after it are mixed into the dice."]
    return ["Every side is taken: ", Code("start"), " begins the game."]


def dice_promise(match: Match) -> list[Span]:
    promise = f"The dice come from a seed that I publish at the end. Its SHA-256: {commitment(match.details.seed)}"
    fixed = "\nThe host has fixed the seed with --seed, so this game's dice, draws and hints can be known in advance."
    return [promise + fixed if match.details.fixed_seed else promise]


def options_in_force(match: Match) -> list[Span]:
    words = match.game.options if match.saved.state else match.details.options
    if not words:
        return []
    lines = (*summary(match.components, match.scenario, words), total(match.components, match.scenario, words))
    return list(paragraphs(*([line] for line in lines)))


def available(scenario: Scenario, group: str = "") -> list[Option]:
    """Return the options that the scenario allows, in the order of their numbers."""
    found = (option for option in OPTIONS.values() if option.applies(scenario) and group in ("", option.group))
    return sorted(found, key=lambda option: option.number)


def offered(scenario: Scenario) -> list[tuple[str, str]]:
    """Return a label and a word for each option that the scenario allows, and each of its values."""
    updates = [("All the series updates", UPDATES)] if available(scenario, UPDATES) else []
    return updates + [
        (f"{option.name}: {value}", f"{option.id}={value}") if value else (option.name, option.id)
        for option in available(scenario)
        for value in option.values or ("",)
    ]
