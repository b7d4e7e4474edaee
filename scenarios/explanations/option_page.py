"""The manual's page on the options, from the catalog."""

from collections.abc import Iterator

from engine.components import Components
from engine.core.errors import listed
from engine.options import GROUPS, OPTIONS, Option
from engine.series.state import side_name

HEADINGS = ("Id", "Option", "Chosen by", "Gives", "Games")

INTRODUCTION = """\
# Options

The optional rules of the Series Rules' Standard Game (SR 12.2.1 and 13) and of *Next War: Iran* (GSR 16), the updates
and options of Series Supplement 4 (SS4), and the submarines of Supplement 1 (SS1).
All are off unless they are chosen before `start`. `rule ID` explains any of them in
full, as do [rules.md](rules.md) and [rules-advanced.md](rules-advanced.md).

| Command | Does |
|---|---|
| `option` | Shows what is in force, the victory points in all, and a button for each group. |
| `option show forces`, `option show 16.1.1` | Shows a group, with a menu to add or drop each option, or one option. |
| `option add 16.3 16.1.1=2`, `option drop 16.3`, `option drop all` | Changes them. The book's prefix can be left out. |
| `option add updates` | Turns on all of the series updates (SS4 3) that touch the scenario. |
| `option save [NAME]` | Saves this game's options for the server, as `usual` unless you name them. |
| `new tactical-surprise usual`, `option add usual` | Uses a saved set, less any options that the scenario lacks. |
| `option sets`, `option forget NAME` | Lists the saved sets, or removes one. |

An option is added or dropped by the side that chooses it. One that all choose is proposed with **Agree** and **Refuse**
buttons, and so is a saved set that has the other side's options in it. It changes once every side has agreed, or has
given the same command. Options named in `new` stand unless they are dropped, and `join` shows them. An option brings in
any that it needs, and is dropped with them. Two that conflict are refused by name. Only whoever saved a set, or a
manager, can replace or remove it.

Victory points are paid at the start, and do not count toward the initiative. Where an option has values, the first is
the default.
"""

BY_HAND = """\
## Rules that need Supplement 3

These change systems that the bot does not have, so they are not options. `rule` says how to apply each with the
[umpire](umpire.md). `calc malware` and `calc defense-base` do the arithmetic of SS4 4.9.1 and 5.1.
"""


def groups(components: Components) -> Iterator[tuple[str, list[tuple[str, ...]]]]:
    """Yield each group's heading and rows."""
    for group, title in GROUPS.items():
        options = sorted((each for each in OPTIONS.values() if each.group == group), key=lambda each: each.number)
        if options:
            yield f"## {title} (`{group}`)", [_row(components, option) for option in options]


def _row(components: Components, option: Option) -> tuple[str, ...]:
    costs = sorted({option.cost(components, value) for value in option.values or ("",)})
    amount = f"{costs[0]} to {costs[-1]}" if len(costs) > 1 else costs[0]
    facts = (("Values", listed(option.values, most=20)), *option.ties(OPTIONS.values()))
    about = " ".join((f"**{option.name}.**", option.summary, *(f"{what}: {ids}." for what, ids in facts if ids)))
    chooser = side_name(option.chosen_by) if option.chosen_by else "all"
    gives = f"{side_name(option.paid_to)} {amount} VP" if amount else ""
    return f"`{option.id}`", about, chooser, gives, _games(components, option)


def _games(components: Components, option: Option) -> str:
    """Name an option's scenarios, as the Standard or the Advanced Game where it has all of that game's."""
    words = []
    for name, advanced in (("Standard", False), ("Advanced", True)):
        family = [each for each in components.scenarios.values() if each.advanced == advanced and not each.variant]
        fitting = [each.id for each in family if option.applies(each)]
        words += [name] if len(fitting) == len(family) else fitting
    words += (each.id for each in components.scenarios.values() if each.variant and option.applies(each))
    return ", ".join(words)
