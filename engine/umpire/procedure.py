"""Corrections to the course of play: dice, steps that fail, going back, and the end."""

import re
from dataclasses import replace

from engine.core.dice import FACES
from engine.core.errors import Illegal, Malformed
from engine.core.events import Drawn, RolledBack, Umpired
from engine.core.game import Game, Report
from engine.core.ruleset import Rules
from engine.core.state import Decision, Excused, Run, Seals, State, Step, Waiting
from engine.core.tagged import kinds
from engine.core.view import View
from engine.notation import clean, did_you_mean, quoted
from engine.notation.spelling import whole_number
from engine.series.sequence import SetUp
from engine.series.state import side_name
from engine.umpire.correction import Correction, form, read_side

MOST_FACES = 1000


def _faces(word: str | None) -> int:
    faces = whole_number(word) if word else FACES
    if not 2 <= faces <= MOST_FACES:
        raise Malformed(f"A die has 2 to {MOST_FACES} faces")
    return faces


@form(r"roll(?: (?:a |the )?dic?e| (?:a )?(?:1?d)?(\d+))?", "roll", "a public die, 0 to 9; 'roll d6' gives 0 to 5")
def roll(view: View, found: re.Match[str]) -> Correction:
    faces = _faces(found[1])
    return Correction(
        f"Roll a die, 0 to {faces - 1}", lambda game: game.tell(Umpired("The die", game.roll(faces=faces))), "dice"
    )


@form(r"draw(?: d?(\d+))? (?:for )?(\S+)", "draw d6 for allied", "a number that only that side sees until the end")
def draw(view: View, found: re.Match[str]) -> Correction:
    faces, side = _faces(found[1]), read_side(view, found[2])

    def change(game: Game) -> None:
        value = game.draw_secretly(side, faces)
        game.tell(Drawn(value, faces), only=[side])
        game.seal(side, "a secret draw", str(value))

    return Correction(f"Draw 0 to {faces - 1} in secret for the {side_name(side)} side", change, "dice")


def step_titles(rules: Rules) -> list[str]:
    """Return those worth suggesting: the game's named steps and decisions, and the inner steps that it can reach."""
    steps = (kind.tag for kind in kinds(Step) if kind not in (Run, Waiting) and kind in rules.inner_steps)
    return list(dict.fromkeys((*rules.steps, *steps, *(kind.tag for kind in rules.answers))))


def _every_title(rules: Rules) -> list[str]:
    steps = (kind.tag for kind in kinds(Step) if kind not in (Run, Waiting))
    return list(dict.fromkeys((*rules.steps, *steps, *(kind.tag for kind in kinds(Decision)))))


def read_step(rules: Rules, text: str) -> str:
    title = clean(text).removeprefix("step ").replace(" ", "-")
    if title not in _every_title(rules):
        raise Malformed(f"There is no step {quoted(title)}", advice=did_you_mean(title, step_titles(rules)))
    return title


@form(r"skip (.+)", "skip combat-roll", "from now on, pass over that step whenever it fails", last=True)
def excuse(view: View, found: re.Match[str]) -> Correction:
    title = read_step(view.rules, found[1])
    if title in view.get(Excused).steps:
        raise Illegal(f"The step '{title}' is passed over already", advice="'umpire skip' passes over a decision.")

    def change(game: Game) -> None:
        game.put(Excused((*game.get(Excused).steps, title)))

    return Correction(f"Pass over the step '{title}' whenever it fails", change, "course")


@form(r"end (?:the game )?(?:for |as a )?(\S+)", "end allied", "end the game with that winner, or 'end draw'")
def end(view: View, found: re.Match[str]) -> Correction:
    side = read_side(view, found[1], "draw")
    what = "End the game as a draw" if side == "draw" else f"End the game as a win for the {side_name(side)} side"
    winner = None if side == "draw" else side
    return Correction(what, lambda game: game.end(winner, "by the umpire's ruling", ""), "course", str(view.turn))


def roll_back(game: Game, state: State | None, event: RolledBack) -> Report:
    """Go back to the end of a phase or, with no state, to before the set-up.

    If anything is raised, the game is as it was. Every seal that was announced is still opened at the end, and a step
    that was excused stays so.
    """
    present, sealed = game.state, game.get(Seals)
    state = state or State(present.scenario, present.options, agenda=(SetUp(),))
    standing = next((corner.seals for corner in state.corners if isinstance(corner, Seals)), ())
    void = (*sealed.void, *(seal for seal in sealed.seals if seal not in standing))
    corners = (corner for corner in state.corners if not isinstance(corner, Seals | Excused))
    game.rewind(replace(state, corners=(*corners, Seals(standing, void), game.get(Excused))))

    def change() -> None:
        game.tell(event)
        game.renumber(game.scenario.sides)

    try:
        return game.act(change)
    except BaseException:
        game.rewind(present)
        raise
