"""The hunt for a marker that has acted, in this theater's waters (SS1 1.3)."""

from dataclasses import dataclass
from fractions import Fraction

from engine.advanced.naval.search import waters_modifier
from engine.components.vocabulary import Constant
from engine.core.dice import FACES, Modifier, net
from engine.core.game import Game
from engine.core.orders import Done
from engine.core.ruleset import Answer, Rules, Trigger
from engine.core.state import ELIMINATED, Step
from engine.core.view import View
from engine.iran.state import IRAN
from engine.options.submarines import pool
from engine.options.submarines.navies import COMBINED, NAVIES, area, enemy_markers
from engine.options.submarines.orders import Homeport, Limping
from engine.options.submarines.pool import Hunters, Marker, SubmarineActed, change, markers
from engine.series.naval.control import enemy_ships
from engine.series.scoring import score
from engine.series.sequence import RECOVERED

RULES = Rules()
LOST: Trigger[Marker] = Trigger()

VP_SUBMARINE = Constant("vp-submarine")


def modifiers(view: View, marker: Marker) -> tuple[Modifier, ...]:
    """Any enemy marker counts, since leaving out a dummy would show it up. Air supremacy counts only off China."""
    enemy = view.enemy(marker.side)
    kinds = [ship.counter.kind for ship in enemy_ships(view, marker.side) if area(view, ship.at) == marker.at]
    hunters = Hunters(
        kinds.count("sag") + kinds.count("cv"),
        kinds.count("cvn"),
        False,
        bool(enemy_markers(view, marker.side, marker.at)),
        waters_modifier(view, enemy, marker.at),
    )
    return pool.survival_modifiers(view, marker, hunters)


def fate(marker: Marker, total: int) -> str:
    level = pool.harm_for(marker.face, total)
    return pool.RESULTS[level and min(pool.SUNK, marker.strikes + level)]


def risk(view: View, marker: Marker) -> Fraction:
    """Return the chance that a check sinks a marker."""
    modifier = net(modifiers(view, marker))
    return Fraction(sum(fate(marker, die + modifier) == pool.RESULTS[pool.SUNK] for die in range(FACES)), FACES)


def harm(game: Game, marker: Marker, level: int) -> None:
    if not level:
        return
    # SS4 4.23
    away = 0 if marker.nation == IRAN else pool.turns_away(game, marker.nation, game.option(COMBINED) is not None)
    if pool.suffer(game, marker, level, away).at == ELIMINATED:
        score(game, game.enemy(marker.side), game.const(VP_SUBMARINE), "sinking a submarine", "SS1 1.3.2")
        LOST(game, marker)
    elif NAVIES[marker.nation].port:
        change(game, marker, hit=True)
        game.ask(Limping(marker.side))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class SurvivalCheck(Step):
    """A marker that swayed a roll stays face up afterwards, and a dummy that did is taken away (SS1 1.4)."""

    tag = "survival-check"
    side: str
    number: int

    def run(self, game: Game) -> None:
        marker = pool.numbered(game, self.side, self.number)
        if marker is None or not marker.in_play:
            return
        self.skip(game)
        if marker.dummy:
            pool.show(game, marker, "is taken away", "SS1 1.4")
            change(game, marker, at=ELIMINATED, revealed=False)
        else:
            harm(game, marker, pool.survival_check(game, marker, modifiers(game, marker)))

    def skip(self, game: Game) -> None:
        if (marker := pool.numbered(game, self.side, self.number)) and marker.committed:
            change(game, marker, committed=False, revealed=True)


def limping(view: View, side: str) -> list[Marker]:
    return [marker for marker in markers(view, side) if marker.hit]


@RULES.answer(Limping, Homeport)
class GoHome(Answer[Limping, Homeport]):
    def apply(self, game: Game, decision: Limping, order: Homeport) -> None:
        game.close(decision)
        for marker in limping(game, decision.side):
            port = NAVIES[marker.nation].port
            game.tell(SubmarineActed(marker.nation, marker.at, None, f"goes to {game.name(port)}", "SS1 1.3.2"))
            change(game, marker, hit=False, at=port)


@RULES.answer(Limping, Done)
class StayOut(Answer[Limping, Done]):
    def apply(self, game: Game, decision: Limping, order: Done) -> None:
        game.close(decision)
        for marker in limping(game, decision.side):
            change(game, marker, hit=False)


@RULES.on(RECOVERED)
def mend_in_port(game: Game, _: None) -> None:
    pool.mend(game, [navy.port for navy in NAVIES.values()])
