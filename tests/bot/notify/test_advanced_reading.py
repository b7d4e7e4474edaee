"""What the Advanced Game adds to the channel and to a player's answers."""

from engine.notation import write
from engine.players.simple import passive_order

USERS = {"allied": "ann", "non-allied": "bob"}


async def pass_until(room, tag, side):
    while True:
        game = await room.game()
        if any((decision.tag, decision.side) == (tag, side) for decision in game.decisions):
            return
        await room.do(USERS[game.waiting[0]], write(passive_order(game.view(game.waiting[0]))))


async def test_strikes_come_as_a_summary_and_moves_warn_of_supply(room):
    await room.begin("tactical-surprise")
    await pass_until(room, "movement", "non-allied")
    marched = await room.do("bob", "move 2/88 to 6114")
    assert "That leaves 2/88 Arm out of supply" in marched.text("@bob")
    assert "supply" not in marched.text("#table")
    await room.do("bob", "undo")

    await pass_until(room, "air-strikes", "allied")
    struck = await room.do("ann", "airstrike on iran-sams with B-2/1; done")
    assert "strike on Iranian SAMs by B-2/1" in struck.text("#table")
    assert "Roll #" not in struck.text("#table")
    detail = await room.do("eve", struck.command("Every roll", "#table"))
    assert "Strike by B-2/1 on Iranian SAMs" in detail.text("@eve")
    assert "Strike by B-2/1 on Iranian SAMs" in (await room.do("bob", "log")).text()
    assert "strike on Iranian SAMs by B-2/1" in struck.text("@bob")
    assert "Roll #" in (await room.do("bob", struck.command("Every roll", "@bob"))).text()

    await pass_until(room, "movement", "allied")
    assert "out of supply" in (await room.do("ann", "odds drop 173 on 2805")).text()
    assert "It leaves 173 Abn out of supply" in (await room.do("ann", "plan drop 173 on 2805")).text()
    await room.do("ann", "plan clear")
    asked = await room.refuse("illegal", "ann", "drop 173 on 2805; done")
    assert "That leaves 173 Abn out of supply" in asked.text()
    assert "Accepted: drop 173 on 2805" in (await room.do("ann", asked.command("Out of supply"))).text().replace(
        "`", ""
    )


async def test_help_keeps_the_advanced_orders_apart(room):
    assert "airstrike" not in (await room.do("ann", "help; help orders")).text()
    assert "airstrike on" in (await room.do("ann", "help advanced")).text()
    await room.begin("tactical-surprise")
    assert "airstrike" in (await room.do("ann", "help")).text()


async def test_the_air_display_and_the_supply_map_are_private_unless_shared(room):
    await room.begin("tactical-surprise")
    air = await room.do("ann", "map  Air")
    assert air.readers == {"@ann"}
    assert air.text().startswith("The air display")
    assert air.to("@ann")[0]["alt"][0].startswith("allied")
    supply = await room.do("ann", air.command("Supply"))
    assert supply.text().startswith("The supply map")
    shared = await room.do("bob", "map air share")
    assert [alt.split()[0] for message in shared["messages"] for alt in message["alt"]] == ["public"]


async def test_a_standard_game_has_neither(room):
    await room.begin()
    for name in ("air", "supply"):
        assert "Advanced Game" in (await room.refuse("illegal", "ann", f"map {name}")).text()
