"""States and ledgers as JSON text. The saved state is the truth, so it carries the version of its format."""

import json

from pydantic import TypeAdapter

from engine.core.state import Ledger, State

FORMAT = 2

_STATE = TypeAdapter(State)
_LEDGER = TypeAdapter(Ledger)


def save_state(state: State) -> str:
    return f'{{"format":{FORMAT},"state":{_STATE.dump_json(state).decode()}}}'


def load_state(text: str) -> State:
    saved = json.loads(text)
    if saved["format"] > FORMAT:
        raise ValueError(f"this game was saved in format {saved['format']}, by a later nextwar: upgrade to open it")
    if saved["format"] < FORMAT:
        raise ValueError("this game was saved under earlier rules, and could not be carried over to the present ones")
    return _STATE.validate_python(saved["state"])


def save_ledger(ledger: Ledger) -> str:
    return _LEDGER.dump_json(ledger).decode()


def load_ledger(text: str) -> Ledger:
    return _LEDGER.validate_json(text)
