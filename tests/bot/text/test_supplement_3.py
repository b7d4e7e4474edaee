"""The rules that need Supplement 3: two sums through `calc`, and the rest by hand."""

import re

import pytest

import scenarios
from bot.text.calculator import calc
from engine.core.errors import Illegal
from engine.options import OPTIONS, resolve
from scenarios.explanations import library

IN_SS4 = ("4.1.4", "4.4.2", "4.9.1", "4.9.2", "4.12.4.4", "5.1", "5.2", "5.3", "5.4", "5.5")
BY_HAND = ("GSR 16.15", *(f"SS4 {number}" for number in IN_SS4))


def look_up(text):
    return "".join(getattr(span, "text", span) for span in calc(scenarios.load(), text))


@pytest.mark.rule("SS4 5.1")
@pytest.mark.parametrize(
    ("words", "base"),
    [
        ("detection=5 sams=7 superiority awacs", "+4"),
        ("detection=7 sams=7 enemy-superiority enemy-awacs", "+9"),
        ("detection=6 sams=7 drm=1", "+8"),
    ],
)
def test_the_air_defense_base_of_the_examples(words, base):
    assert f"flying side: {base} " in look_up(f"air defence base {words}")


@pytest.mark.rule("SS4 4.9.1", "SS4 1.2")
@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("strategic-surprise", "3 Hacked! markers, and 5 VP to the Allies"),
        ("tactical-surprise", "4 Hacked! markers"),
        ("extended-buildup", "7 Hacked! markers"),
        ("allied", "3 Hacked! markers, and 9 VP to Iran"),
    ],
)
def test_the_malware_roll(words, result):
    assert result in look_up(f"malware {words} roll=7")


@pytest.mark.rule("GSR 16.15", "SS4 4.1.4", "SS4 4.4.2", "SS4 4.9.2", "SS4 4.12.4.4")
@pytest.mark.rule("SS4 5.2", "SS4 5.3", "SS4 5.4", "SS4 5.5")
@pytest.mark.parametrize("rule", BY_HAND)
def test_each_is_explained_for_the_umpire_and_is_no_option(rule):
    assert re.match("Not refereed: .*Supplement 3.*`umpire ", library().rules[rule].text)
    assert rule not in {option.rule for option in OPTIONS.values()}
    with pytest.raises(Illegal, match="Supplement 3"):
        resolve(scenarios.load().scenarios["tactical-surprise"], [rule])
