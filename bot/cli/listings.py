"""`scenarios` and `options` list what can be played."""

import json
from argparse import Namespace

import scenarios
from engine.options import OPTIONS

_OPTION_FIELDS = ("id", "name", "rule", "summary", "group", "values", "chosen_by", "paid_to", "needs", "excludes")


def list_scenarios(arguments: Namespace) -> None:
    known = scenarios.load().scenarios.values()
    if arguments.json:
        fields = ("id", "name", "rule", "summary", "turns", "sides")
        print(json.dumps([{field: getattr(scenario, field) for field in fields} for scenario in known], indent=2))
        return
    for scenario in known:
        print(f"{scenario.id}: {scenario.name} ({scenario.rule}, {scenario.turns} turns)\n    {scenario.summary}")


def list_options(arguments: Namespace) -> None:
    components = scenarios.load()
    listing = []
    for option in OPTIONS.values():
        cost = option.cost(components)
        applies = [scenario.id for scenario in components.scenarios.values() if option.applies(scenario)]
        listing.append(
            {**{field: getattr(option, field) for field in _OPTION_FIELDS}, "cost": cost, "scenarios": applies}
        )
        if not arguments.json:
            values = f"={'|'.join(option.values)}" if option.values else ""
            price = f"gives {option.paid_to} {cost} VP" if cost else "no cost"
            print(f"{option.id}{values}: {option.name}\n    {option.summary}")
            print(f"    Chosen by {option.chosen_by or 'all sides'}; {price}. For {', '.join(applies)}.")
    if arguments.json:
        print(json.dumps(listing, indent=2))
