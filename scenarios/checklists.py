"""List what Supplement 4 changes in the set-up of the five games that are not refereed here."""

import tomllib
from collections.abc import Collection
from functools import cache
from importlib import resources

from pydantic import BaseModel, ConfigDict


class Item(BaseModel):
    """`by_scenario` ends the text, and limits the item to those scenarios, as `scenarios` does.

    It applies only `beside` that other theater, in that `campaign`, or with any other if it is `combined`. An option
    has a side that it is `paid_to`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    rule: str
    title: str
    text: str
    theaters: tuple[str, ...]
    scenarios: tuple[str, ...] = ()
    by_scenario: dict[str, str] = {}
    beside: str = ""
    campaign: str = ""
    combined: bool = False
    paid_to: str = ""
    price: int | None = None


@cache
def _items() -> list[Item]:
    text = resources.files("scenarios").joinpath("checklists.toml").read_text("utf-8")
    return [Item.model_validate(item) for item in tomllib.loads(text)["item"]]


def checklist(theater: str, scenario: str, theaters: Collection[str] = (), campaign: str = "") -> list[Item]:
    found = []
    for item in (item for item in _items() if theater in item.theaters and (len(theaters) > 1 or not item.combined)):
        limited = (*item.scenarios, *item.by_scenario)
        if (not limited or scenario in limited) and item.beside in ("", *theaters) and item.campaign in ("", campaign):
            text = f"{item.text} {item.by_scenario.get(scenario, '')}".strip()
            if item.paid_to:
                text += f" To take it: campaign option {item.rule.split()[1]}{' vp N' if item.price is None else ''}"
            found.append(item.model_copy(update={"text": text}))
    return found


def priced(theater: str, number: str) -> Item | None:
    """Find a theater's optional rule by its number."""
    return next((i for i in _items() if i.paid_to and theater in i.theaters and i.rule.split()[1] == number), None)
