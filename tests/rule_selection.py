"""`pytest --rule "GSR 5.5.2"` runs the tests that are marked with that rule, or with one under it."""

import re

import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--rule",
        action="append",
        default=[],
        metavar="NUMBER",
        help='only run the tests of this rule and those under it, such as "GSR 5.5.2"; may be repeated',
    )


# It runs first, so that a rule whose tests `-k` leaves out is not called unknown.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if not (rules := config.getoption("rule")):
        return
    chosen = {rule: {item for item in items if _checks(item, rule)} for rule in rules}
    selected = set().union(*chosen.values())
    if unknown := [rule for rule in rules if not chosen[rule]]:
        problem = f'No collected test is marked with {" or ".join(map(repr, unknown))}. Write a rule as "GSR 5.5.2".'
        # Under xdist a UsageError would crash the worker, but a failed collection reaches the terminal.
        config.hook.pytest_collectreport(report=pytest.CollectReport("--rule", "failed", problem, []))
        selected.clear()
    config.hook.pytest_deselected(items=[item for item in items if item not in selected])
    items[:] = [item for item in items if item in selected]


def _checks(item, rule):
    wanted = _parts(rule)
    return any(_parts(number)[: len(wanted)] == wanted for mark in item.iter_markers("rule") for number in mark.args)


def _parts(rule):
    return re.findall(r"[a-z0-9]+", rule.lower())
