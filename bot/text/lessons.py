"""The tutorial's lessons. Each is given once, when the order that it explains is the one to give."""

from dataclasses import dataclass

from engine.core.orders import Order
from engine.core.view import View
from engine.series.state import Territory

__all__ = ["LESSONS", "OPENING", "Lesson", "lessons_for"]

OPENING = (
    "You have the Allies, and the computer has Iran. You have four turns to take one port and hold it. Each prompt"
    " explains at most one new rule, and its first button is a good order: pressing that every time plays the whole"
    " game, in about fifteen minutes. The other buttons build your own orders, and you can't give an illegal one."
)


@dataclass(frozen=True, slots=True)
class Lesson:
    """`cues` are verbs, decisions, kinds of segment, `clearing` or `turn N`. Any calls for it. `rule` has more."""

    title: str
    cues: tuple[str, ...]
    rule: str
    text: str


LESSONS = (
    Lesson(
        "Winning",
        ("target",),
        "GSR 17.1.2",
        "Choose Jask or Chabahar. You win if you control it when turn 4 ends. Your choice is sealed, so Iran has to"
        " guard both until your landing gives it away.",
    ),
    Lesson(
        "Holding Boxes",
        ("base",),
        "GSR 17.1.2",
        "Your paratroops and helicopters wait in a friendly country, which the map shows as a box. A paradrop reaches"
        " anywhere, but helicopters don't, so the nearer it is to your port, the better.",
    ),
    Lesson(
        "Strikes",
        ("strike",),
        "GSR 13.2.3",
        "Each turn brings Strike Points, which can't be saved. Spend them on the patrol boats of your gulf, since"
        " marines can't land until those are gone. The die reads 0 to 9, and more points hit more often.",
    ),
    Lesson(
        "The sea",
        ("sail",),
        "SR 8.5.6.4",
        "Ships go from an At Sea box to an Inshore box, and on to a hex off the coast, one ship to a hex. Mines, patrol"
        " boats and the enemy's waters can turn them back. An AMPH carries your marines. To assault a beach it has to"
        " stop Inshore first, and run in during a later segment.",
    ),
    Lesson(
        "Paradrops",
        ("drop",),
        "SR 8.5.3",
        "Airborne units jump beside an enemy port or city, never into it, and may attack in the combat segment. Air"
        " defense can turn them back or cost them a step, and a bad landing can cost one too. Air Points flown as"
        " escorts hold off the air defense, but are then spent for the turn.",
    ),
    Lesson(
        "Helicopters",
        ("fly",),
        "SR 8.5.4",
        "Helicopters lift light infantry, and each AMPH can fly off two marine battalions a segment, even while patrol"
        " boats bar the beaches. Air defense fires on them, and they can't land in an enemy port or city. The same"
        " order moves an attack helicopter to a new base.",
    ),
    Lesson(
        "Airlift",
        ("airlift",),
        "SR 8.5.2",
        "Once you control an airfield, transport aircraft can fly infantry in to it from your Holding Box. Only so"
        " much can go in a segment, and air defense may turn it back.",
    ),
    Lesson(
        "Attacking",
        ("attack",),
        "SR 9.2",
        "A unit's 3-4-4 is its attack, defense and movement. Attack against defense gives the odds, and terrain and"
        " efficiency pick the column. Air Points and helicopters lower the roll, and low is good for the attacker. A"
        " result of 1/2R costs you one step and the defender two, who then retreats.",
    ),
    Lesson(
        "Advancing",
        ("pursuit",),
        "SR 9.9",
        "When an attack empties a hex, at least one attacker has to step into it, and up to four brigades may. A port"
        " or a city is still not yours until it has been cleared, so send in plenty.",
    ),
    Lesson(
        "Losses",
        ("losses",),
        "SR 9.7.1",
        "A brigade has two steps: the first loss weakens it, and the second removes it. A battalion has only one. The"
        " lead unit takes the first loss, and full brigades take the next before anything is removed.",
    ),
    Lesson(
        "Defending",
        ("defense",),
        "SR 6.2.1",
        "Iran is attacking. Air Points, helicopters and ships that you commit raise its roll, which is good for you."
        " What you use now is not there for your own attacks.",
    ),
    Lesson(
        "Retreating",
        ("withdrawal",),
        "SR 9.8.1",
        "An R in the result drives the defenders out: two hexes from open ground, and one from any other. They can't"
        " stop in an enemy zone of control, which is any hex beside two brigades or more, unless friends are there."
        " Passing through one may cost a step.",
    ),
    Lesson(
        "Landing from the sea",
        ("assault",),
        "SR 8.5.8",
        "An AMPH that began the segment Inshore can run in and assault a beach, once the patrol boats are gone. The"
        " marines land in the combat segment. If the beach is defended, they have to attack it at half strength, and"
        " unless they empty it they lose a further step and stay aboard.",
    ),
    Lesson(
        "Beachheads",
        ("beachhead",),
        "SR 8.5.8.2",
        "A beachhead helps to defend the landing, and lets infantry in by sea. It lasts only while an AMPH lies next"
        " to it, so leave the ship where it is.",
    ),
    Lesson(
        "Going ashore",
        ("disembark",),
        "SR 8.5.8.3",
        "Marines need no assault to land on a beach that you control or are clearing. They use their whole move, and"
        " can attack from there in the combat segment.",
    ),
    Lesson(
        "Marching",
        ("move",),
        "SR 8.5.1",
        "A unit spends its movement hex by hex: roads are cheap, and hills dear. Beside two enemy brigades or more"
        " it is in their zone of control, and usually has to stop. Four brigades fill a hex, and more than that fight"
        " worse.",
    ),
    Lesson(
        "Control",
        ("clearing", "turn 3"),
        "SR 8.4.1",
        "A port or a city is yours only once you have cleared it, by a roll at the end of a turn. Until then your units"
        " there can't attack. Keep two brigades in Jask, or three in Chabahar: with fewer the roll is harder, and a"
        " failure costs a step. Other hexes go to whoever entered them last.",
    ),
    Lesson(
        "Segments",
        ("done",),
        "SR 3.0",
        "A turn is a run of segments: one side moves, then attacks. You end each when you have had enough, and I skip"
        " any in which you can do nothing. Undo goes back as far as the last roll or answer.",
    ),
    Lesson(
        "Exploitation",
        ("exploitation",),
        "SR 8.5",
        "The side with the initiative, which is you on turns 1 and 2, gets extra segments to move and attack in. An"
        " exploitation attack is two columns worse.",
    ),
    Lesson(
        "Reinforcements",
        ("placement",),
        "GSR 17.1.2",
        "More troops and ships arrive at the end of a turn. Iran's are on their way too, so an early attack meets"
        " fewer of them.",
    ),
    Lesson(
        "Air Points",
        ("turn 2",),
        "SR 6.2",
        "You get new Air Points each turn, more each time, while Iran gets fewer. They escort flights and support"
        " combats, and those that you have not used are lost. You can trade two for a Strike Point, but the side with"
        " far more of them has the easier time with air defense.",
    ),
    Lesson(
        "Your own game",
        ("turn 4",),
        "GSR 17.1.2",
        "This is the last turn. In other games the Hint button gives the same advice as here. To play the computer"
        " again, open any scenario, join a side and press Computer for the other.",
    ),
)


def lessons_for(view: View, order: Order) -> list[Lesson]:
    """Return the lessons that would fit now, the most pressing first."""
    cues = {order.tag, getattr(view.decision, "tag", ""), getattr(view.decision, "kind", ""), f"turn {view.turn}"}
    if any(marker.side == view.side for marker in view.get(Territory).clearing.values()):
        cues.add("clearing")
    return [lesson for lesson in LESSONS if cues & set(lesson.cues)]
