"""What the tests of air combat share. In Tactical Surprise Iran has an AWACS advantage of 2."""

from engine.advanced.air.events import ShotFired
from engine.advanced.air.interception import Interception
from engine.advanced.air.missions import launch, mission
from engine.advanced.air.orders import BreakingOff
from engine.advanced.air.package import Package
from engine.core.dice import net
from tests.positions import advanced

IRAN = "non-allied"
MISSES = (9,) * 12


def aloft(*ids):
    return dict.fromkeys(ids, "superiority")


def shots(game):
    """Firer, round, column, net modifier and result of each shot."""
    return [(s.firer, s.round, s.column, net(s.roll.modifiers), s.result) for s in game.events(ShotFired)]


def fired(game, round):
    """Firer and target of each shot in a round."""
    return [(shot.firer, shot.target) for shot in game.events(ShotFired) if shot.round == round]


def fight_on(game):
    """Nobody breaks off."""
    while game.decisions and isinstance(game.decisions[0], BreakingOff):
        game.play(game.decisions[0].side, "done")
    return game


def engaged(allied, iranian, *rolls, **setting):
    """One against one for air superiority, as far as the first chance to break off."""
    return advanced(air=aloft(allied, iranian), at="air-combat", rolls=rolls, **setting)


def duel(allied, iranian, *rolls, **setting):
    return fight_on(engaged(allied, iranian, *rolls, **setting))


def strike(*flyers, escorts=(), weasels=(), side="allied", target="2706-airbase", place="2706", task="strike"):
    return Package(side, task, place, (*flyers, *weasels), escorts, target, weasels=weasels, detected=True, early=True)


def seen_early(*packages, hunters=(), rolls=MISSES, air=None, **setting):
    """These missions are in the air, and the enemy has these fighters up."""
    flying = (id for package in packages for id in (*package.flyers, *package.escorts))
    planes = [id for id in flying if id in advanced(at=None).components.aircraft]
    table = advanced(air=dict.fromkeys(planes, "") | aloft(*hunters) | (air or {}), at=None, **setting).rolls(*rolls)
    game = table.game
    table.notices += game.act(lambda: game.push(Interception(tuple(launch(game, each) for each in packages)))).notices
    return table


def left_of(game, number=1):
    return mission(game, number).flyers
