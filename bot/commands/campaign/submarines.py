"""A companion theater's hidden submarine markers."""

from collections import Counter
from collections.abc import Iterator

from bot.commands.campaign.posts import Topic, addressed, command, posts, sides_in, which_theater
from bot.commands.campaign.status import known, sea_named
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Bold, Button, Code, Span, paragraphs
from bot.referee.call import Call
from bot.referee.campaign_words import SIDE_WORDS, Words
from bot.refusals import Refused
from bot.text import side_title
from engine.campaign.submarines import fleets, orders, upkeep
from engine.campaign.submarines.upkeep import sea_title
from engine.campaign.theaters import IRAN, title
from engine.core.state import ARRIVING, ELIMINATED
from engine.options.submarines.pool import CUP, Marker

_ACTIONS = {**{word: word for word in (*orders.ACTIONS, "home")}, "sway": "reveal", "launch": "cruise", "port": "home"}
_LABELS = {"reveal": "Reveal for a roll", "attack": "Attack a ship", "cruise": "Cruise missiles", "mine": "Lay a mine"}
_MOST_HUNTERS = 12


def subs(call: Call, words: Words) -> None:
    theater = which_theater(call, words, unlike=IRAN)
    if words.choice(["on"]):
        sides_in(call, theater)
        combined = bool(words.choice(["combined"]))
        bluffs = bool(words.choice(("bluffs", "bluff")))
        words.end("campaign subs on combined bluffs")
        call.campaign.act(lambda war: upkeep.adopt(war, theater, combined, bluffs))
    elif words.choice(["hunters"]):
        _hunters(call, words, theater)
    elif (number := words.number()) is None:
        words.end("campaign sub 3 to east china sea")
        _list(call, theater)
    else:
        _order(call, words, theater, number)


def _side(call: Call, theater: str) -> str:
    """The Pacific's markers are for the players of any of its theaters."""
    ocean = orders.ocean_in_use(call.war, theater)
    call.player_sides()
    if not any(each.theater in fleets.theaters(call.war, ocean) for each in posts(call)):
        raise Refused("forbidden", f"That is for the players in {title(theater)}.")
    return call.own_side()


def _order(call: Call, words: Words, theater: str, number: int) -> None:
    side = _side(call, theater)
    action = words.one_of(_ACTIONS)
    words.drop("to", "in", "at", "move", "place")
    if action == "home":
        call.campaign.act(lambda war: orders.go_home(war, theater, side, number))
    elif action:
        words.end(f"campaign sub {number} {action}")
        call.campaign.act(lambda war: orders.act(war, theater, side, number, action))
    elif words.typed:
        sea = sea_named(words.left, (*fleets.WATERS[fleets.ocean_of(theater)], fleets.INDIAN_OCEAN))
        call.campaign.act(lambda war: orders.put(war, theater, side, number, sea))
    else:
        _offer(call, theater, side, number)
        return
    markers = call.war.campaign.oceans[fleets.ocean_of(theater)].markers
    own = [each for each in markers if each.side == side]
    buttons = [
        _button(call, theater, f"Send sub {each.number} to port", each.number, "home") for each in own if _limps(each)
    ]
    buttons += (_button(call, theater, f"Place sub {each.number}", each.number) for each in own if each.at == ARRIVING)
    state = next(_described(each) for each in own if each.number == number)
    call.say(f"{state}.", buttons=buttons[:MOST_BUTTONS])


def _limps(marker: Marker) -> bool:
    return marker.hit and marker.nation != "ROC"


def _button(call: Call, theater: str, label: str, *words: str | int, side: str = "") -> Button:
    where = ("in", theater) if len(call.war.fronts) > 1 else ()
    return addressed(call, Action.CAMPAIGN_SUB.line(*words, *where, side=side)).button(label)


def _marker_button(call: Call, theater: str, marker: Marker) -> Button:
    """For someone who holds both sides, it names the marker's."""
    if len(call.player_sides()) == 1:
        return _button(call, theater, f"Sub {marker.number}", marker.number)
    return _button(call, theater, f"Sub {marker.number} ({side_title(marker.side)})", marker.number, side=marker.side)


def _offer(call: Call, theater: str, side: str, number: int) -> None:
    """Each button is something that the rules allow now."""
    ocean = fleets.ocean_of(theater)
    buttons = []
    marker = orders.own_marker(call.war, ocean, side, number)
    for action in orders.ACTIONS:
        if orders.possible(call.war, orders.act, theater, side, number, action):
            buttons.append(_button(call, theater, _LABELS.get(action, action.title()), number, action))
    for sea in (*fleets.WATERS[ocean], fleets.INDIAN_OCEAN):
        if orders.possible(call.war, orders.put, theater, side, number, sea):
            buttons.append(_button(call, theater, f"To {sea_title(sea)}", number, sea))
    if _limps(marker):
        buttons.append(_button(call, theater, "To port", number, "home"))
    call.say(f"{_described(marker)}.", buttons=buttons)


def _hunters(call: Call, words: Words, theater: str) -> None:
    own = sides_in(call, theater)
    ocean = orders.ocean_in_use(call.war, theater)
    side = words.one_of(SIDE_WORDS) or (own[0] if len(own) == 1 else call.own_side())
    typed = words.after("detection")
    ships = (words.number("sag") or 0) + (words.number("cv") or 0)
    carriers = words.number("cvn") or 0
    digits = typed.replace("−", "-")
    if (
        digits and not (len(digits) <= 2 and digits.lstrip("+-") in tuple("0123456789"))
    ) or ships + carriers > _MOST_HUNTERS:
        raise Refused(
            "malformed", "It goes like this: ", Code("campaign sub hunters marianas sag 1 cvn 1 detection -1")
        )
    words.drop("in", "none")
    sea = sea_named(words.left, fleets.WATERS[ocean])
    detection = int(digits) if digits else None
    call.campaign.act(lambda war: orders.report_hunters(war, theater, side, sea, ships, carriers, detection))


def _place(at: str) -> str:
    return {ARRIVING: "To be placed", ELIMINATED: "Out of play"}.get(at) or sea_title(at)


def _described(marker: Marker) -> str:
    until = f" until turn {marker.due}" if marker.due else ""
    return f"Sub {marker.number}, {marker.nation} {marker.boat}{_notes(marker)}: {_place(marker.at)}{until}"


def _notes(marker: Marker) -> str:
    notes = {f"Strike {marker.strikes}": marker.strikes, "face up": marker.revealed, "picket": marker.picket}
    return "".join(f", {note}" for note, applies in notes.items() if applies)


def _others(markers: list[Marker]) -> Iterator[list[Span]]:
    for place in sorted({marker.at for marker in markers} - {CUP}):
        there = [f"{each.nation} {each.boat or 'marker'}{_notes(each)}" for each in markers if each.at == place]
        counted = (f"{count} × {each}" if count > 1 else each for each, count in Counter(there).items())
        yield [f"{_place(place)}: {'; '.join(counted)}"]


def _list(call: Call, theater: str) -> None:
    war = known(call)
    if (waters := war.campaign.oceans.get(fleets.ocean_of(theater))) is None:
        call.say(f"{title(theater)} has no submarine markers. Before turn 1, ", Code("campaign subs on"), " adds them.")
        return
    sides = {each.side for each in posts(call)}
    own = [each for each in waters.markers if each.side in sides and each.at != CUP]
    others = list(_others([each for each in waters.markers if each.side not in sides]))
    reported = ((key.split(), each) for key, each in waters.hunters.items() if each.ships or each.carriers)
    hunters = (
        [f"{side_title(side)} hunters in {sea_title(sea)}: {each.ships} SAG or CV, {each.carriers} CVN"]
        for (side, sea), each in reported
    )
    lines: list[list[Span]] = []
    if own:
        lines.append([Bold("Your markers"), *(f"\n{_described(each)}" for each in own)])
    if others:
        lines.append([Bold("The other markers" if own else "The markers")])
        lines += others
    usable = [each for each in own if each.at != ELIMINATED]
    usable.sort(key=lambda each: each.at != ARRIVING)
    buttons = [_marker_button(call, theater, each) for each in usable]
    call.say(
        *paragraphs(*lines or [["The markers are dealt once the season is chosen."]], *hunters),
        buttons=buttons[:MOST_BUTTONS],
    )


COMMANDS = (
    command(
        Topic.SUBMARINES,
        "subs",
        "subs on",
        "List the hidden submarine markers, or with 'on' play with them",
        subs,
        ("submarines",),
    ),
    command(
        Topic.SUBMARINES,
        "sub",
        "sub 3 to marianas",
        "Place or move one; or reveal, attack, cruise, picket, mine or home",
        subs,
    ),
    command(
        Topic.SUBMARINES,
        "hunters",
        "sub hunters marianas sag 1 cvn 1",
        "Say which ships would hunt a marker there",
        lambda call, words: _hunters(call, words, which_theater(call, words, IRAN)),
    ),
)
