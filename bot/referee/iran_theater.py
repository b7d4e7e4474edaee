"""Keeping a campaign and its game of Iran in step. No undo or rollback crosses what passes between them."""

import asyncio
import csv
import io
from collections.abc import Iterator

from bot.games.campaign import OpenCampaign
from bot.games.delegation import delegate
from bot.games.match import Match
from bot.notify.doctrine import introduce
from bot.notify.lobby import post_beginning
from bot.referee.call import Services
from bot.storage.entries import PUBLIC
from engine.campaign import boxes, counters
from engine.campaign.iran import mirror
from engine.campaign.iran.liaison import Dispatched, Liaison, opening_corners
from engine.campaign.state import Force
from engine.campaign.theaters import IRAN
from engine.core.game import Game, Report
from scenarios import Bundle
from scenarios.loader import completed

# A change can let doctrine play on, to a point where something else falls due.
_MOST_ROUNDS = 6


async def keep_in_step(services: Services, campaign: OpenCampaign) -> None:
    """Call it after any change to the campaign, and before Iran is read again."""
    if (match := campaign.iran) is None or not match.saved.active:
        return
    if missing := mirror.missing(campaign.war):
        bundle = _with_counters(await services.editions.bundle(match.saved.bundle), campaign, missing)
        await asyncio.to_thread(match.adopt, await services.editions.pin(bundle))
        campaign.war.components = match.components
    await asyncio.to_thread(_exchange, campaign, match)


def _exchange(campaign: OpenCampaign, match: Match) -> None:
    for _ in range(_MOST_ROUNDS):
        war = campaign.war
        if war.fronts[IRAN].verdict:
            return
        if war.iran:
            boxes.recall_bombers(war, IRAN)
        if (liaison := mirror.changes(war, game := campaign.game())) is None:
            if match.saved.state or not war.fronts[IRAN].open:
                return
            _begin(campaign, match)
        elif match.saved.state:
            _overrule(campaign, match, liaison)
        else:
            mirror.write(war, game, liaison, begun=False)
            campaign.record.prelude = game.get(Liaison)
        campaign.read_iran()


def _begin(campaign: OpenCampaign, match: Match) -> None:
    post_beginning(match)
    match.start(opening_corners(campaign.record.prelude))
    # The set-up can't be played again from nothing, since the leaders have had their say in it.
    match.details.umpiring.floor = 1
    introduce(match)
    delegate(match)


def _overrule(campaign: OpenCampaign, match: Match, liaison: Liaison) -> None:
    war = campaign.war
    before = match.game.get(Liaison)
    untold = [news for news in war.news if IRAN in news.theaters and not news.side and news not in campaign.told]
    position = match.game.state

    def change(game: Game) -> Report:
        def write() -> None:
            for news in untold:
                game.tell(Dispatched(news.text))
            mirror.write(war, game, liaison)

        return game.act(write)

    match.overrule(change)
    campaign.told += untold
    if untold or position.pieces != match.game.state.pieces or mirror.crosses(before, match.game.get(Liaison)):
        match.details.umpiring.floor = match.details.counts.get(PUBLIC, 0) + 1
    delegate(match)


def _with_counters(bundle: Bundle, campaign: OpenCampaign, forces: list[Force]) -> Bundle:
    """Each is given the row of the counter that it is like, and a carrier that counter's wing."""
    files = completed(bundle)
    known = counters.of_iran(campaign.war.components)
    tables = {name: list(csv.DictReader(io.StringIO(files[name]))) for name in ("units.csv", "aircraft.csv")}
    taken = [*campaign.war.forces, *(row["id"] for rows in tables.values() for row in rows)]

    def wing(force: Force) -> Iterator[dict[str, str]]:
        for row in [row for row in tables["aircraft.csv"] if row["carrier"] == force.like]:
            taken.append(counters.next_id(taken, force.nation, known[row["id"]].type, ship=False))
            yield row | {"id": taken[-1], "carrier": force.id}

    for force in forces:
        rows = tables["aircraft.csv" if force.kind == "air" else "units.csv"]
        row = next(row for row in rows if row["id"] == force.like)
        own = {"id": force.id, "name": force.id, "aliases": "", "carrier": "", "provenance": "estimated"}
        own |= {"division": "", "corps": "", "formation": force.formation or force.id} if row.get("formation") else {}
        rows.append(row | {name: value for name, value in own.items() if name in row})
        tables["aircraft.csv"] += list(wing(force))
    return {**files, **{name: _written(rows) for name, rows in tables.items()}}


def _written(rows: list[dict[str, str]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0].keys(), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
