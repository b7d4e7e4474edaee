"""Draw a campaign as a card for each theater, and a line for everything that is between two."""

from collections.abc import Iterator

from PIL import Image

from engine.campaign.points import described
from engine.campaign.state import Campaign, Front
from engine.campaign.theaters import IRAN, NATIONS, title
from engine.core.errors import listed
from engine.series.state import ALLIED, NON_ALLIED, side_name
from render.cache import sprite
from render.canvas import Picture, blank, png, put
from render.colours import CARD, FAINT, GOLD, INK, NIGHT, PAPER, WHITE, Colour, mix, of_side
from render.lettering import shortened, text
from render.page import PAD, WIDTH, flow, stacked
from render.pen import Pen

_CARD = 196
_MOST_ROUTES = 12
_MOST_NAMED = 16

# The turn of arrival, where from, where to, and whose.
Route = tuple[int, str, str, str]


def campaign(seen: Campaign, code: str) -> Picture:
    routes = _routes(seen)
    heading = f"Campaign {code}: Only the Dead" if seen.scenario else f"Campaign {code}"
    cards = (_card(theater, front) for theater, front in seen.fronts.items())
    transit = _transit(routes) if len(seen.fronts) > 1 else ()
    image = stacked([_banner(heading, seen.season.title(), 46), *cards, *transit], PAPER)
    theaters = (
        f"{title(at)}: {_when(front).lower()}, Allied {front.score[ALLIED]}, non-Allied {front.score[NON_ALLIED]}."
        for at, front in seen.fronts.items()
    )
    moving = (
        f"{title(a)} to {title(b)}, turn {due}: {listed(cargo, 'and')}." for (due, a, b, _), cargo in routes.items()
    )
    return Picture("campaign.png", png(image), " ".join((f"{heading}.", *theaters, *moving))[:1000])


def _banner(words: str, aside: str, size: int) -> Image.Image:
    image = blank(WIDTH, size + 34, NIGHT)
    note = text(aside, size, GOLD)
    put(image, text(words, size, WHITE), PAD, 14)
    put(image, note, WIDTH - PAD - note.width, 14)
    return image


def _when(front: Front) -> str:
    if front.verdict:
        winner = front.verdict.winner
        return f"{side_name(winner).capitalize().replace('-a', '-A')} win" if winner else "Drawn"
    return f"Turn {front.turn}" if front.turn else "Setting up" if front.open else "Not begun"


def _card(theater: str, front: Front) -> Image.Image:
    image = blank(WIDTH, _CARD, PAPER)
    left, right = 2 * PAD, WIDTH - 2 * PAD
    allied, other = front.score[ALLIED], front.score[NON_ALLIED]
    share = (allied + 1) / (allied + other + 2)
    # Each end keeps room for its own words.
    split = round(left + 300 + (right - left - 600) * share)
    put(image, _slab(WIDTH - 2 * PAD, _CARD - 12, CARD, 14), PAD, 12)
    put(image, _slab(split - 3 - left, 58, _ground(ALLIED), 8), left, 124)
    put(image, _slab(right - split - 3, 58, _ground(NON_ALLIED), 8), split + 3, 124)
    when = text(_when(front), 52)
    weather = text(front.weather.title() if front.turn and not front.verdict else "", 34, FAINT)
    levels = ", ".join(f"{nation} {level}" for nation, level in front.levels.items())
    about = ("Refereed" if theater == IRAN else "Companion") + (f". Levels: {levels}" if levels else "")
    put(image, text(title(theater), 52), left, 18)
    put(image, when, right - when.width, 18)
    put(image, text(shortened(about, 34, right - left - weather.width - PAD), 34, FAINT), left, 78)
    put(image, weather, right - weather.width, 78)
    theirs = text(f"Non-Allied {other}", 40, WHITE)
    put(image, text(f"Allied {allied}", 40), left + 12, 130)
    put(image, theirs, right - 12 - theirs.width, 130)
    return image


def _routes(seen: Campaign) -> dict[Route, list[str]]:
    routes: dict[Route, list[str]] = {}
    for force in seen.forces.values():
        if force.origin and force.due is not None and not (force.aboard and force.kind == "air"):
            routes.setdefault((force.due, force.origin, force.theater, force.side), []).append(force.id)
    for each in (each for front in seen.fronts.values() for each in front.shipments):
        route = (each.due, each.origin, each.theater, NATIONS[each.nation].side)
        routes.setdefault(route, []).append(described(each.what, each.nation, each.amount))
    return dict(sorted(routes.items()))


def _transit(routes: dict[Route, list[str]]) -> Iterator[Image.Image | None]:
    yield blank(WIDTH, PAD, PAPER)
    yield _banner("In transit", "" if routes else "Nothing", 38)
    for (due, origin, theater, side), cargo in list(routes.items())[:_MOST_ROUTES]:
        line = blank(WIDTH, 62, PAPER)
        arrival = text(f"Turn {due}", 42)
        put(line, text(f"{title(origin)} → {title(theater)}", 42), PAD, 12)
        put(line, arrival, WIDTH - PAD - arrival.width, 12)
        yield line
        named = [*cargo[:_MOST_NAMED], f"{len(cargo) - _MOST_NAMED} more"] if len(cargo) > _MOST_NAMED else cargo
        yield flow([[_chip(words, side)] for words in named], pad=PAD)
    if len(routes) > _MOST_ROUTES:
        yield flow([[text(f"and {len(routes) - _MOST_ROUTES} more, arriving later", 36, FAINT)]])


@sprite
def _chip(words: str, side: str) -> Image.Image:
    label = text(words, 36, INK if side == ALLIED else WHITE)
    image = _slab(label.width + 24, 52, _ground(side), 8).image().copy()
    put(image, label, 12, 5)
    return image


def _ground(side: str) -> Colour:
    return mix(of_side(side), WHITE, 0.72) if side == ALLIED else mix(of_side(side), INK, 0.25)


@sprite
def _slab(width: int, height: int, ground: Colour, corner: int) -> Image.Image:
    pen = Pen.sprite(width, height, 1)
    pen.box((-width / 2, -height / 2, width / 2, height / 2), ground, corner=corner)
    return pen.finish()
