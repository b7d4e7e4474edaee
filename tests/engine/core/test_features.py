"""Features are discovered, in an order that does not depend on their files' names."""

import sys

import pytest

from engine.campaign.iran.rules import combined
from engine.core.features import declared, rules_in
from engine.core.option import Option
from engine.core.ruleset import INVARIANTS, UNRANKED
from engine.core.state import Run, Step, Waiting
from engine.core.tagged import kinds
from engine.games import ruleset
from engine.options import GROUPS, OPTIONS

MODULE = """
from engine.core.ruleset import INVARIANTS, Rules
RULES = Rules({rank})
RULES.on(INVARIANTS)({name!r})
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    root = tmp_path / tmp_path.name
    (root / "inner").mkdir(parents=True)
    for folder in (root, root / "inner"):
        (folder / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    yield root
    for name in [name for name in sys.modules if name.startswith(root.name)]:
        del sys.modules[name]


def test_modules_contribute_once_by_rank_and_those_without_one_last(package):
    for name, rank in (("a", ""), ("b", "rank=20"), ("inner/c", "rank=10")):
        (package / f"{name}.py").write_text(MODULE.format(name=name, rank=rank))
    (package / "odds.py").write_text(f"from {package.name}.b import RULES")
    assert rules_in(package.name).hooks[INVARIANTS] == ["inner/c", "b", "a"]


def test_no_two_options_share_an_id_or_a_rank_and_each_has_a_page():
    found = declared(Option, "engine.options", "engine.variants", "engine.insurgency")
    ranks = [option.rank for option in found if option.rank != UNRANKED]
    assert sorted(option.id for option in found) == sorted(OPTIONS)
    assert len(ranks) == len(set(ranks))
    assert {option.group for option in found} <= GROUPS.keys()


def test_every_kind_of_step_is_declared_by_some_rules():
    games = [ruleset(tuple(OPTIONS), True), ruleset(variant="insurgency")]
    games += [ruleset(advanced=True, variant=variant) for variant in ("bootless", "oil")]
    declared_steps = {kind for rules in (*games, combined(games[0])) for kind in rules.inner_steps}
    assert set(kinds(Step)) - declared_steps == {Run, Waiting}
