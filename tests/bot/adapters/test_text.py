"""Cutting text to size, and reading what was typed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.adapters.discord.markup import Markdown
from bot.adapters.splitting import shorten, split, width
from bot.adapters.typed import typed_command
from bot.messages import Bold, Code, Mention, User
from tests.bot.adapters.fake import SIGNATURES

MARKDOWN = Markdown(SIGNATURES)
ANN = Mention(User("discord", "", "1"), "Ann", ping=True)
PIECES = ["Q", "QQQQQQQQ", " ", "\n", "*", "- ", "1", ". ", "`", "\\", "🎲", "@here", ":", "a", "<"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def parts(*spans, limit):
    return [MARKDOWN(part) for part in split(spans, MARKDOWN, limit)]


def test_cuts_fall_between_lines_before_words():
    assert parts("one two\nthree four", limit=14) == ["one two", "three four"]
    assert parts("one two three four", limit=14) == ["one two three ", "four"]


def test_bold_is_closed_and_reopened_at_a_cut():
    assert parts(Bold("one two three"), limit=13) == ["**one two** ", "**three**"]


def test_something_to_type_is_kept_whole():
    assert parts("Now try typing ", Code("done a b"), limit=30) == ["Now try typing ", "`/nw order text:done a b`"]


def test_markup_cannot_be_pieced_together_from_two_spans():
    assert "@everyone" not in parts("@every", "one", limit=100)[0]


@settings(max_examples=10 * settings.default.max_examples)
@given(st.lists(TEXTS | TEXTS.map(Bold) | TEXTS.map(Code) | st.just(ANN), min_size=1, max_size=8))
def test_any_text_fits_and_loses_no_letter(spans):
    cut = parts(*spans, limit=40)
    assert all(part.strip() and width(part) <= 40 for part in cut)
    assert "".join(cut).count("Q") == MARKDOWN(spans).count("Q")


def test_shortening_never_halves_a_character():
    assert shorten("🎲🎲🎲", 6) == "🎲🎲🎲"
    assert shorten("🎲🎲🎲", 4) == "🎲…"


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        (" done ", "done"),
        ("/NW order  done", "done"),
        ("```/nw done```", "done"),
        ("/nw `/nw done`", "done"),
        ("/nw orders", "orders"),
        ("/nwx", "/nwx"),
        ("/nw", ""),
    ],
)
def test_a_pasted_example_loses_its_wrapping(typed, command):
    assert typed_command(typed) == command
