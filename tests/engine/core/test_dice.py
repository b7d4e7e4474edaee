import hashlib
import hmac
from collections import Counter

import pytest

from engine.core.dice import PUBLIC, Dice, Modifier, Roll, commitment


def rolls(dice, stream=PUBLIC, count=30):
    return [dice.draw(stream, number, 10) for number in range(1, count + 1)]


def test_a_roll_is_an_hmac_of_the_seed_over_length_prefixed_parts():
    for number in range(1, 10):
        message = b"\0\0\0\3ann" + b"\0\0\0\2\xc3\xa9" + b"\0\0\0\6public" + b"\0\0\0\1%d" % number + b"\0\0\0\0010"
        word = int.from_bytes(hmac.new(b"seed", message, hashlib.sha256).digest()[:4], "big")
        assert Dice("seed", ("ann", "é")).draw(PUBLIC, number, 10) == word % 10


def test_the_commitment_is_the_sha256_of_the_seed():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_words_past_the_last_whole_multiple_are_thrown_away(monkeypatch):
    # 2**32 is 4,294,967,296, so the six words from ...290 up would favour the faces 0 to 5.
    monkeypatch.setattr(Dice, "_words", lambda *_: iter((4_294_967_295, 4_294_967_290, 4_294_967_289)))
    assert Dice("seed").draw(PUBLIC, 1, 10) == 9


def test_the_faces_come_up_evenly():
    seen = Counter(rolls(Dice("even"), count=10_000))
    assert sorted(seen) == list(range(10))
    # Chi-squared with nine degrees of freedom passes 27.9 once in a thousand seeds.
    assert sum((times - 1000) ** 2 / 1000 for times in seen.values()) < 27.9


@pytest.mark.parametrize(
    "other", [Dice("other", ("ab", "c")), Dice("seed", ("a", "bc")), Dice("seed", ("c", "ab")), Dice("seed")]
)
def test_the_seed_and_each_phrase_change_the_rolls(other):
    assert rolls(Dice("seed", ("ab", "c"))) == rolls(Dice("seed", ("ab", "c"))) != rolls(other)


def test_each_stream_has_its_own_rolls():
    streams = (PUBLIC, "hidden:allied", "hidden:non-allied")
    assert len({tuple(rolls(Dice("seed"), stream)) for stream in streams}) == 3


def test_secrets_never_shift_a_public_roll(position):
    plain, secretive = position(at=None), position(at=None)
    secretive.draw_secretly("allied", 6)
    secretive.seal("non-allied", "a plan", "north")
    assert [plain.roll() for _ in range(5)] == [secretive.roll() for _ in range(5)]


def test_a_total_includes_the_modifiers():
    assert Roll(1, 4, (Modifier(-2, "air", "SR 6.2.1"), Modifier(1, "town", "SR 9.6.2"))).total == 3
