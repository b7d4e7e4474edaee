import hashlib

from engine.core.events import Sealed, Unsealed
from engine.core.state import Seals
from engine.iran.state import Missiles


def sealing(position, value):
    game = position(at=None).game
    report = game.act(lambda: game.seal("allied", "a plan", value), "allied")
    return game, report.notices[0].event


def test_only_its_owner_sees_a_sealed_choice(position):
    game, _ = sealing(position, "north")
    seen = {side: game.view(side).get(Seals).seals[0] for side in ("allied", "non-allied", None)}
    assert seen["allied"].value == "north"
    assert (seen[None].value, seen[None].salt) == ("", "")
    assert seen["non-allied"] == seen[None]


def test_a_seal_is_opened_at_the_end_and_matches_its_hash(position):
    game, sealed = sealing(position, "north")
    opened = game.act(lambda: game.end("allied", "a test", "SR 3.0")).notices[0].event
    assert isinstance(sealed, Sealed)
    assert isinstance(opened, Unsealed)
    assert hashlib.sha256(f"{opened.salt}:north".encode()).hexdigest() == sealed.digest
    assert game.view("non-allied").get(Seals).seals[0].value == "north"


def test_the_same_choice_sealed_twice_has_two_hashes(position):
    game, first = sealing(position, "north")
    assert game.act(lambda: game.seal("allied", "a plan", "north")).notices[0].event.digest != first.digest


def test_games_that_differ_only_in_a_secret_look_the_same(position):
    one = position("persian-incursion", missiles={"2105": True, "2106": False}, at=None)
    other = position("persian-incursion", missiles={"2105": False, "2106": True}, at=None)
    for side in ("allied", None):
        assert one.view(side).corners == other.view(side).corners
    assert one.view("non-allied").get(Missiles) != other.view("non-allied").get(Missiles)


def test_a_view_has_neither_the_dice_nor_the_agenda(position):
    assert not {"dice", "agenda", "ledger"} & set(dir(position().view("allied")))


def test_a_view_stays_as_it_was_when_the_game_moves_on(position):
    game = position(place={"173": "2409"})
    view = game.view("allied")
    game.play("allied", "move 173 to 2509")
    assert [unit.id for unit in view.at("2409")] == ["173"]
    assert game.view("allied").at("2409") == ()


def test_a_private_event_reaches_only_its_audience(position):
    game = position(at=None).game
    event = Sealed("allied", "a plan", "")
    private, silent, public = game.act(
        lambda: (game.tell(event, only=["allied"]), game.tell(event, only=[]), game.tell(event))
    ).notices
    sides = ("allied", "non-allied", None)
    assert [private.seen_by(side) for side in sides] == [True, False, False]
    assert not any(silent.seen_by(side) for side in sides)
    assert all(public.seen_by(side) for side in sides)
