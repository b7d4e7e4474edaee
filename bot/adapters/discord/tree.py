"""The `/nw` group turns typed options into the text of a command."""

import inspect
import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.adapters.splitting import shorten, width
from bot.messages import Button, Parameter, Signature

Run = Callable[[discord.Interaction, str], None]
Complete = Callable[[discord.Interaction, str], Awaitable[Sequence[Button]]]

_DESCRIPTION = 100
_CHOICE = 100
_MOST_CHOICES = 25
# Whoever picks a suggestion and types on sends its whole name, so the explanation is marked for removal.
_EXPLANATION = re.compile(r" ‹[^‹›]*›")


def command_group(signatures: Sequence[Signature], run: Run, complete: Complete) -> app_commands.Group:
    group = app_commands.Group(
        name="nw",
        description="Play Next War: Iran",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    for signature in signatures:
        group.add_command(_subcommand(signature, run, complete))
    return group


def _subcommand(signature: Signature, run: Run, complete: Complete) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **_: object) -> None:
        run(interaction, " ".join(_words(signature, signature.parameters, interaction)))

    # discord.py reads options from a function's signature, where `with` and `from` could not be names.
    slots = {f"option{index}": parameter for index, parameter in enumerate(signature.parameters)}
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    callback.__signature__ = inspect.Signature([first, *map(_argument, slots, slots.values())])  # type: ignore[attr-defined]

    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=signature.name, description=shorten(signature.description, _DESCRIPTION), callback=callback
    )
    # All at once, because each call blanks the descriptions that it does not name.
    descriptions = {slot: shorten(parameter.description, _DESCRIPTION) for slot, parameter in slots.items()}
    app_commands.describe(**descriptions)(command)
    for slot, parameter in slots.items():
        app_commands.rename(**{slot: parameter.name})(command)
        if not parameter.file:
            command.autocomplete(slot)(_suggester(signature, parameter, complete))
    return command


def _argument(slot: str, parameter: Parameter) -> inspect.Parameter:
    return inspect.Parameter(
        slot,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=discord.Attachment if parameter.file else int if parameter.number else str,
        default=inspect.Parameter.empty if parameter.required else None,
    )


def _words(signature: Signature, parameters: Sequence[Parameter], interaction: discord.Interaction) -> list[str]:
    # A namespace answers None for any name, `keys` too, so `dict` would take it for a mapping.
    values = dict(iter(interaction.namespace))
    words = [] if signature.name == "order" else [signature.name]
    for parameter in parameters:
        if not parameter.file and (value := _typed(values.get(parameter.name)).strip()):
            words += [parameter.keyword, value] if parameter.keyword else [value]
    return words


def _typed(value: object) -> str:
    return "" if value is None else _EXPLANATION.sub("", str(value))


def _suggester(signature: Signature, focused: Parameter, complete: Complete) -> Any:
    earlier = signature.parameters[: signature.parameters.index(focused)]
    keywords = {parameter.keyword for parameter in signature.parameters}

    async def suggest(interaction: discord.Interaction, current: object) -> list[app_commands.Choice[Any]]:
        words = [*_words(signature, earlier, interaction), focused.keyword]
        prefix = "".join(f"{word} " for word in words if word)
        choices: dict[str, app_commands.Choice[Any]] = {}
        for answer in await complete(interaction, prefix + _typed(current).lstrip()):
            value = answer.command[len(prefix) :].strip()
            if not answer.command.lower().startswith(prefix.lower()) or not 0 < width(value) <= _CHOICE:
                continue
            # The next keyword belongs to another option, which adds it itself.
            if value.split()[-1] in keywords or (focused.number and not re.fullmatch(r"-?[0-9]{1,15}", value)):
                continue
            name = _choice_name(value, answer.label)
            choices.setdefault(value, app_commands.Choice(name=name, value=int(value) if focused.number else value))
        return list(choices.values())[:_MOST_CHOICES]

    return suggest


def _choice_name(value: str, label: str) -> str:
    room = _CHOICE - width(f"{value} ‹›")
    if label in value or room < 8:
        return value
    return f"{value} ‹{shorten(label, room)}›"
