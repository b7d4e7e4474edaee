"""What only Discord has: typed options, autocomplete, threads and nonces."""

import pytest

from bot.connections import CannotConnect
from bot.messages import Button, Code, File, Message, Parameter, Signature, TryLater, Undeliverable, User
from tests.standins import DiscordStandIn


@pytest.fixture
async def chat():
    async with DiscordStandIn() as chat:
        yield chat


def completions(*texts):
    return [Button(text.split()[-1], text) for text in texts]


async def test_the_tree_is_global_and_works_in_direct_messages(chat, adapter):
    (tree,) = chat.commands
    assert (tree["name"], tree["contexts"]) == ("nw", [0, 1])
    options = {command["name"]: [option["name"] for option in command["options"]] for command in tree["options"]}
    assert options == {
        "status": [],
        "join": ["side", "phrase"],
        "log": ["turn"],
        "attack": ["hex", "with", "air"],
        "order": ["text"],
    }
    attack = next(command for command in tree["options"] if command["name"] == "attack")
    assert [(option["description"], option["required"], option["autocomplete"]) for option in attack["options"]] == [
        ("The target", True, True),
        ("The attackers", True, True),
        ("Air Points", False, True),
    ]


async def test_options_become_the_words_that_slack_would_send(chat, commands, adapter):
    await chat.slash("ann", "status")
    await chat.slash("ann", "join", {"side": "allied"})
    await chat.slash("ann", "attack", {"air": 0, "with": " 173 1/82", "hex": "2209"})
    await chat.slash("ann", "order", {"text": "as allied done"})
    assert commands.heard == ["status", "join allied", "attack 2209 with 173 1/82 air 0", "as allied done"]


async def test_autocomplete_offers_values_for_the_option_being_typed(chat, commands, adapter):
    commands.completions["attack 2209 with 173 "] = completions("attack 2209 with 173 1/82", "attack 2209 with 173 air")
    commands.completions["attack 2209 with 173 air "] = completions(
        "attack 2209 with 173 air 2", "attack 2209 with 173 air all"
    )
    commands.completions["attack 2209 with 173"] = completions("attack 2209 with 173")
    units = await chat.suggest("ann", "attack", {"hex": "2209", "with": "173 "})
    points = await chat.suggest("ann", "attack", {"hex": "2209", "with": "173", "air": ""})
    assert [choice["value"] for choice in units + points] == ["173", "173 1/82", 2]


async def test_the_explanation_of_a_suggestion_is_not_part_of_the_command(chat, commands, adapter):
    commands.completions["move 1/7 to "] = [Button("Suza", "move 1/7 to 2410")]
    commands.completions["move 1/7 to"] = []
    (choice,) = await chat.suggest("ann", "order", {"text": "move 1/7 to "})
    assert "Suza" in choice["name"]
    await chat.type("ann", choice["name"] + " via 2409")
    assert commands.heard == ["move 1/7 to 2410 via 2409"]


async def test_suggestions_keep_to_discords_limits(chat, commands, adapter):
    commands.completions[""] = [Button("Far too much " * 20, "x" * size) for size in range(110, 0, -1)]
    choices = await chat.suggest("ann", "order", {"text": ""})
    assert [len(choice["value"]) for choice in choices] == list(range(100, 75, -1))


async def test_autocomplete_that_fails_or_stalls_offers_nothing(chat, commands):
    await chat.connect(commands, autocomplete_seconds=0.05)
    assert await chat.suggest("ann", "order", {"text": "unknown"}) == []
    commands.completions["st"] = completions("status")
    commands.gate.clear()
    assert await chat.suggest("ann", "order", {"text": "st"}) == []


@pytest.mark.parametrize(
    ("command", "shown"),
    [("join allied", "/nw join side:allied"), ("status", "/nw status"), ("attack 1", "/nw order text:attack 1")],
)
async def test_an_example_is_shown_in_a_form_that_can_be_pasted(chat, adapter, command, shown):
    await adapter.send(chat.address(), Message((Code(command),)), "1")
    assert chat.channel().text == shown


async def test_a_thread_is_a_channel_of_its_own(chat, commands, adapter):
    await chat.type("ann", "new qeshm", channel="table/rematch")
    await adapter.send(commands.requests[0].channel, Message(("Turn 1",), (Button("Done", "done"),)), "1")
    await chat.press("ann", chat.channel("table/rematch"), "Done")
    assert [request.channel for request in commands.requests] == [chat.address("table/rematch")] * 2
    assert not chat.channel("table")


async def test_a_post_whose_reply_was_lost_is_not_repeated_even_after_a_restart(chat, commands, adapter):
    message = Message(("first " * 300 + "\n" + "second " * 200,))
    chat.fail("post", "lost reply", after=1)
    with pytest.raises(TryLater):
        await adapter.send(chat.address(), message, "7")
    await adapter.close()
    adapter = await chat.connect(commands)
    await adapter.send(chat.address(), message, "7")
    assert len(chat.channel()) == 2
    await adapter.send(chat.address(), message, "8")
    assert len(chat.channel()) == 4


async def test_large_files_are_spread_out_and_one_too_large_is_described(chat, adapter):
    large = tuple(File(f"{number}.png", bytes(9 * 2**20), "A map") for number in range(3))
    huge = File("huge.png", bytes(10 * 2**20 + 1), "The whole Gulf")
    await adapter.send(chat.address(), Message(("Maps",), files=(*large, huge)), "1")
    assert [file.name for file in chat.channel().files] == ["0.png", "1.png", "2.png"]
    assert chat.channel().text == "Maps\n[huge.png: The whole Gulf]"


async def test_an_empty_answer_still_ends_the_thinking(chat, commands, adapter):
    commands.replies["done"] = [Message(())]
    assert (await chat.type("ann", "done")).text == "Done."


async def test_a_deleted_user_is_undeliverable(adapter):
    with pytest.raises(Undeliverable, match="no longer exists"):
        await adapter.send(User("discord", "", "1"), Message(("Your move",)), "1")


@pytest.mark.parametrize("token", ["", "two\nlines"])
async def test_a_malformed_token_is_refused(chat, commands, token):
    with pytest.raises(CannotConnect, match="DISCORD_TOKEN"):
        await chat.connect(commands, token=token)


async def test_a_tree_that_discord_refuses_stops_the_start(chat, commands):
    parameters = tuple(Parameter(f"option{number}", "x" * 100) for number in range(4))
    commands.signatures = lambda: [Signature(f"command{number}", "x", parameters) for number in range(25)]
    with pytest.raises(CannotConnect, match="refused the /nw command"):
        await chat.connect(commands)
    assert "8,000" in chat.violations.pop()
