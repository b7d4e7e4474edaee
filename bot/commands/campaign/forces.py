"""Rosters, and all that goes from one theater to another."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.commands.campaign import counters
from bot.commands.campaign.posts import Topic, command, own_theater, posts, sides_in, which_theater, with_the_word_of
from bot.messages import Code
from bot.referee.call import Call
from bot.referee.campaign_words import NATION_WORDS, Words
from bot.refusals import Refused
from engine.campaign import boxes, intervention, points, roster, schedules, transfers
from engine.campaign.state import Force, Lift, Points
from engine.campaign.theaters import IRAN, NATIONAL, NATIONS, POWERS, PRC_BOX, SHARED_BOXES
from engine.campaign.war import War
from engine.series.state import ALLIED

_BOXES = {**{box: box for box in (*SHARED_BOXES, PRC_BOX)}, "china": PRC_BOX}
_LIFTS: dict[str, Lift] = {"air": "air", "sea": "sea"}
_POINTS: dict[str, Points] = {
    **dict.fromkeys(("sof", "special-forces"), "sof"),
    **dict.fromkeys(("cruise", "cruise-missiles"), "cruise-missiles"),
    **dict.fromkeys(("ballistic", "ballistic-missiles"), "ballistic-missiles"),
    **dict.fromkeys(("supply", "supplies", "supply-points"), "supply-points"),
    **dict.fromkeys(("replacements", "replacement"), "replacements"),
}


def _box(words: Words) -> str:
    """Take out a box that is written as `box japan`, `in japan` or `in the japan box`."""
    left = words.left
    for index, word in enumerate(left):
        before = left[max(0, index - 1) : index]
        after = left[index + 1 : index + 2]
        if word in _BOXES and (before in (["box"], ["in"], ["at"]) or after == ["box"]):
            del words.typed[index]
            words.drop("box", "in", "at")
            return _BOXES[word]
    return ""


def add(call: Call, words: Words) -> None:
    theater = own_theater(call, words, unlike=IRAN)
    turn = words.number("turn", "gt")
    box = _box(words)
    words.drop("on")
    told = counters.Description(call.war, words, theater, sides_in(call, theater))

    def enter(war: War) -> None:
        roster.enrol(war, theater, told.counters, turn, box)
        for pattern, count in told.types:
            roster.enrol_type(war, theater, pattern, count, turn, box)

    call.campaign.act(enter)


def _here(call: Call, words: Words) -> tuple[str, list[Force]]:
    theater = own_theater(call, words, unlike=IRAN)
    return theater, counters.find(call, words, theater)


def remove(call: Call, words: Words) -> None:
    theater, forces = _here(call, words)
    call.campaign.act(lambda war: roster.strike_off(war, theater, forces))


def _strength(reduced: bool, lost: bool, call: Call, words: Words) -> None:
    theater, forces = _here(call, words)
    call.campaign.act(lambda war: roster.set_strength(war, theater, forces, reduced, lost))


def like(call: Call, words: Words) -> None:
    words.drop("like", "is", "as")
    if len(words.typed) < 2:
        raise Refused("malformed", "Name your counter, then Iran's: ", Code("campaign like 1/2 1/25"))
    model = counters.model(call.war, words.typed.pop(), call.player_sides())
    forces = counters.find(call, words)
    if any(force.theater == IRAN or force.id in call.war.components.counters for force in forces):
        raise Refused("illegal", "That counter has been to Iran, so its values are settled. A pack can change them.")

    def liken(war: War) -> None:
        for force in forces:
            war.put(counters.likened(force, model))
            war.tell(f"In Iran, {force.id} would have the values of {model.id}.", force.theater, IRAN)

    call.campaign.act(liken)


def _led(
    call: Call, words: Words, forces: list[Force], theater: str, change: Callable[[War], None]
) -> Awaitable[None] | None:
    """Forces of a nation that has no leader are for their own commander."""
    if len({force.power or force.nation for force in forces}) > 1:
        raise Refused("illegal", "Each nation's leader decides for its own forces, so give one nation at a time.")
    first = forces[0]
    role = first.power if first.power in POWERS else first.theater or theater
    return with_the_word_of(call, words, role, first.side, (theater, *(force.theater for force in forces)), change)


def _named(call: Call, words: Words, verb: str, tail: str, coming: bool = False, unlisted: bool = False) -> list[Force]:
    """A request names its counters one by one, so that it means the same when it is approved."""
    here = call.campaign.theaters_in(call.request.channel) or [each.theater for each in posts(call)]
    forces = counters.find(call, words, words.theater or (here[0] if len(here) == 1 else ""), coming, unlisted)
    words.command = f"{verb} {' '.join(force.id for force in forces)} {tail}".strip()
    return forces


def transfer(call: Call, words: Words) -> Awaitable[None] | None:
    if set(words.left) & _POINTS.keys():
        return send(call, words)
    theater = words.destination()
    lift = words.one_of(_LIFTS) or ""
    words.drop("by")
    forces = _named(call, words, "transfer", f"to {theater}{f' by {lift}' if lift else ''}")
    return _led(call, words, forces, theater, lambda war: transfers.transfer(war, forces, theater, lift))


def redirect(call: Call, words: Words) -> Awaitable[None] | None:
    theater = words.destination()
    turn = words.number("turn", "gt")
    words.drop("on")
    forces = _named(call, words, "redirect", f"to {theater}{f' turn {turn}' if turn else ''}", coming=True)
    return _led(call, words, forces, theater, lambda war: schedules.redirect(war, forces, theater, turn or None))


def hold(call: Call, words: Words) -> Awaitable[None] | None:
    forces = _named(call, words, "hold", "", coming=True)
    return _led(call, words, forces, "", lambda war: schedules.hold(war, forces))


def set_up(call: Call, words: Words) -> Awaitable[None] | None:
    theater = words.theater = words.theater_after("to") or which_theater(call, words)
    forces = _named(call, words, "setup", f"in {theater}", unlisted=True)
    return _led(call, words, forces, theater, lambda war: schedules.set_up(war, forces, theater))


def send(call: Call, words: Words) -> Awaitable[None] | None:
    if not set(words.left) & _POINTS.keys() and len(words.left) > 2:
        transfer(call, words)
        return None
    theater = words.destination()
    what = words.required(_POINTS, "a kind of points")
    amount = words.number()
    origin = which_theater(call, words, unlike=theater)
    nation = words.one_of(NATION_WORDS) or ("US" if call.player_sides() == [ALLIED] else "")
    words.drop("missile", "missiles", "point", "points", "marker", "markers")
    example = "campaign send 4 US cruise to korea"
    words.end(example)
    if not nation or amount is None:
        raise Refused("malformed", "Say how many, and whose: ", Code(example))
    power = NATIONS[nation].power or nation
    words.command = f"send {amount} {power} {what} from {origin} to {theater}"
    role = power if power in POWERS else origin
    side = NATIONS[nation].side
    return with_the_word_of(
        call, words, role, side, (origin, theater), lambda war: points.send(war, what, power, amount, origin, theater)
    )


def intervene(call: Call, words: Words) -> Awaitable[None] | None:
    theater = which_theater(call, words)
    nation = words.required(NATION_WORDS, "a nation")
    price = 0 if words.choice(["free"]) else words.number("vp", "vps")
    level = words.number()
    words.drop("level", "at", "to", "for")
    example = "campaign intervene RU 2"
    words.end(example)
    if level is None:
        raise Refused("malformed", "At which level? Like this: ", Code(example))
    nation = NATIONS[nation].power if NATIONS[nation].power in POWERS else nation
    words.command = f"intervene {nation} {level} in {theater}{f' vp {price}' if price is not None else ''}"
    role = nation if nation in POWERS else theater
    side = NATIONS[nation].side
    return with_the_word_of(
        call, words, role, side, [theater], lambda war: intervention.intervene(war, theater, nation, level, price)
    )


def base(call: Call, words: Words) -> Awaitable[None] | None:
    if words.choice([NATIONAL]):
        words.drop("in", "at", "box", "basing")
        bombers = _named(call, words, "base", NATIONAL)
        return _led(call, words, bombers, "", lambda war: boxes.retain(war, bombers))
    box = _box(words) or words.required({**_BOXES, "map": "", NATIONAL: NATIONAL}, "a box")
    words.drop("on", "in", "to")
    theater, forces = _here(call, words)
    call.campaign.act(lambda war: boxes.base(war, theater, forces, box))
    return None


def fly(call: Call, words: Words) -> Awaitable[None] | None:
    theater = words.theater = words.theater_after("for", "to") or which_theater(call, words)
    forces = _named(call, words, "fly", f"in {theater}")
    if any(force.box == NATIONAL for force in forces):
        return _led(call, words, forces, theater, lambda war: boxes.fly(war, theater, forces))
    sides_in(call, theater)
    call.campaign.act(lambda war: boxes.fly(war, theater, forces))
    return None


def box(call: Call, words: Words) -> None:
    theater = own_theater(call, words, unlike=IRAN)
    name = words.required({box: box for box in SHARED_BOXES}, "a shared box")
    state = words.required({"suppressed": -1, "repaired": 0, "strike": 1, "destroyed": 3}, "what has become of it")
    level = words.number() or state if state == 1 else state
    example = "campaign box japan strike 1"
    words.end(example)
    if state == 1 and level not in (1, 2):
        raise Refused("malformed", "A Strike marker is 1 or 2: ", Code(example))
    call.campaign.act(
        lambda war: boxes.suppress(war, theater, name) if level < 0 else boxes.strike(war, theater, name, level)
    )


COMMANDS = (
    command(
        Topic.ROSTERS,
        "add",
        "add 2 F-22 turn 3",
        "Put counters on a companion's roster; a new one needs its nation and kind",
        add,
    ),
    command(
        Topic.ROSTERS,
        "lose",
        "lose 1/82",
        "Mark counters as eliminated",
        partial(_strength, False, True),
        ("eliminate", "lost"),
        counterparts=("lose",),
    ),
    command(
        Topic.ROSTERS,
        "reduce",
        "reduce 1/82",
        "Mark counters as reduced",
        partial(_strength, True, False),
        counterparts=("reduce",),
    ),
    command(
        Topic.ROSTERS,
        "restore",
        "restore 1/82",
        "Mark counters as at full strength",
        partial(_strength, False, False),
        ("rebuild",),
        counterparts=("restore", "rebuild"),
    ),
    command(Topic.ROSTERS, "remove", "remove 1/82", "Strike off an entry that was a mistake", remove),
    command(
        Topic.ROSTERS,
        "like",
        "like 1/2 1/25",
        "Give a counter the values of one of Iran's, so that it can serve there",
        like,
    ),
    command(
        Topic.ROSTERS,
        "base",
        "base F-16/1 in japan",
        "Put counters in a shared box, the PRC box, or a national one",
        base,
        counterparts=("base",),
    ),
    command(
        Topic.ROSTERS,
        "fly",
        "fly B-52/1",
        "Fly an air unit from a shared or national box this turn",
        fly,
        counterparts=("fly",),
    ),
    command(
        Topic.ROSTERS, "box", "box japan strike 1", "Record a strike on a shared box, or that it is suppressed", box
    ),
    command(
        Topic.TRANSFERS,
        "intervene",
        "intervene RU 2",
        "Ask for an Intervention Level",
        intervene,
        ("intervention",),
        counterparts=("intervene",),
    ),
    command(
        Topic.TRANSFERS,
        "transfer",
        "transfer 1/82 to korea",
        "Move ground units, ships or air units to another theater",
        transfer,
        counterparts=("transfer",),
    ),
    command(
        Topic.TRANSFERS,
        "send",
        "send 4 US cruise to korea",
        "Send sof, cruise, ballistic, supply or replacements",
        send,
    ),
    command(
        Topic.TRANSFERS, "redirect", "redirect HQ-101 to korea", "Send a reinforcement to another theater", redirect
    ),
    command(
        Topic.TRANSFERS,
        "hold",
        "hold 11Gds",
        "Keep set-up forces or reinforcements at home",
        hold,
        counterparts=("hold",),
    ),
    command(Topic.TRANSFERS, "setup", "setup 108/7Gds in iran", "Choose where a counter sets up", set_up, ("set-up",)),
)
