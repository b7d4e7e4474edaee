"""Buttons and selects hold their command in their own id, so they outlive the process."""

import re
from typing import Any, Protocol, Self, cast

import discord
from discord import ui

from bot.adapters.splitting import shorten
from bot.messages import Message

_BUTTON_LABEL = 80
_OPTION_LABEL = 100
_PLACEHOLDER = 150
_MENU_ID = "nw:menu"


class Listener(Protocol):
    """A control reports to this client."""

    def run_command(self, interaction: discord.Interaction, text: str) -> None: ...


def _run(interaction: discord.Interaction, command: str) -> None:
    cast(Listener, interaction.client).run_command(interaction, command)


# Ids and option values have to be unique in a message, and two labels may share a command: hence the index in each.
class CommandButton(ui.DynamicItem[ui.Button[ui.View]], template=r"(?s)nw:\d+:.+"):
    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str]) -> Self:
        return cls(ui.Button(custom_id=match.string))

    async def callback(self, interaction: discord.Interaction) -> None:
        _run(interaction, self.custom_id.split(":", 2)[2])


class CommandSelect(ui.DynamicItem[ui.Select[ui.View]], template=_MENU_ID):
    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str]) -> Self:
        return cls(ui.Select(custom_id=match.string))

    async def callback(self, interaction: discord.Interaction) -> None:
        _run(interaction, self.item.values[0].partition(":")[2])


def control_ids(message: Message) -> tuple[str, ...]:
    buttons = tuple(f"nw:{index}:{button.command}" for index, button in enumerate(message.buttons))
    return (*buttons, _MENU_ID) if message.menu else buttons


def view_of(message: Message) -> ui.View | None:
    if not message.buttons and not message.menu:
        return None
    view = ui.View(timeout=None)
    ids = control_ids(message)
    for index, button in enumerate(message.buttons):
        style = discord.ButtonStyle.secondary if index else discord.ButtonStyle.primary
        label = shorten(button.label, _BUTTON_LABEL)
        view.add_item(CommandButton(ui.Button(label=label, custom_id=ids[index], style=style)))
    if message.menu:
        options = [
            discord.SelectOption(label=shorten(choice.label, _OPTION_LABEL), value=f"{index}:{choice.command}")
            for index, choice in enumerate(message.menu.choices)
        ]
        prompt = shorten(message.menu.prompt, _PLACEHOLDER) or None
        view.add_item(CommandSelect(ui.Select(custom_id=_MENU_ID, placeholder=prompt, options=options)))
    # discord.py keeps and times every live view that it sends. These are rebuilt from their ids, so it need not.
    view.stop()
    return view
