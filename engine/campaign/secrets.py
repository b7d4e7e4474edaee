"""A campaign as one side may see it. Every report and picture is made from this."""

from copy import deepcopy
from dataclasses import replace

from pydantic import TypeAdapter

from engine.campaign.opening import ONLY_THE_DEAD
from engine.campaign.state import Campaign
from engine.campaign.theaters import IRAN, NATIONS, SIDES
from engine.options.submarines.pool import Submarines

_SAVED = TypeAdapter(Campaign)


def save_campaign(campaign: Campaign) -> str:
    return _SAVED.dump_json(campaign).decode()


def load_campaign(text: str) -> Campaign:
    return _SAVED.validate_json(text)


def seen_by(campaign: Campaign, side: str | None) -> Campaign:
    """Return the campaign as a side knows it, or the public if the side is None.

    Until Iran is set up, its levels, their price and the forces that they bring are secret.
    """
    seen = replace(deepcopy(replace(campaign, forces={})), forces=dict(campaign.forces), draws={})
    for ocean in seen.oceans.values() if campaign.stage != "over" else ():
        ocean.markers = Submarines(ocean.markers).seen_by(side).markers
    iran = seen.fronts.get(IRAN)
    if iran and not iran.open and campaign.scenario != ONLY_THE_DEAD:
        iran.levels = {id: level for id, level in iran.levels.items() if id == "US" or NATIONS[id].side == side}
        iran.score = dict.fromkeys(SIDES, 0)
        seen.forces = {
            id: each for id, each in seen.forces.items() if each.side == side or each.theater not in (IRAN, "")
        }
    return seen
