"""A job is a module's function and its arguments. It travels as a pickle, and so does its outcome."""

import io
import pickle
from collections.abc import Callable
from typing import BinaryIO

from bot.logs import described
from bot.messages import ErrorKind


class Rejected(Exception):
    """The job's input is at fault, so it would fail in the same way again. `reason` is for whoever sent it."""

    def __init__(self, kind: ErrorKind, reason: str) -> None:
        super().__init__(kind, reason)
        self.kind: ErrorKind = kind
        self.reason = reason


class OverBudget(Rejected):
    """The job was stopped, because it took more time or memory than one may."""

    @classmethod
    def of(cls, resource: str) -> "OverBudget":
        return cls("limit", f"That takes more {resource} than I give to one request, so I did nothing with it.")


class Busy(Rejected):
    """The job was not begun, because too many are waiting. Unlike other rejections, this one passes."""


class JobFailed(Exception):
    """The job has a bug, or its worker died. The text is the traceback, with what may be secret left out."""


def describe(function: Callable[..., object], arguments: tuple[object, ...]) -> bytes:
    """Pickle a job so that equal arguments give the same bytes, whichever of their parts are one object."""
    job = io.BytesIO()
    pickler = pickle.Pickler(job)
    pickler.fast = True
    pickler.dump((function, arguments))
    return job.getvalue()


def perform(job: BinaryIO) -> bytes:
    """Read a job and run it, and return its result, its `Rejected` or a `JobFailed`. Only MemoryError is raised."""
    try:
        with job:
            function, arguments = pickle.load(job)
        return pickle.dumps(function(*arguments))
    except Exception as error:
        if _ran_out_of_memory(error):
            raise MemoryError from None
        return pickle.dumps(error if isinstance(error, Rejected) else JobFailed(described(error)))


def _ran_out_of_memory(error: BaseException | None) -> bool:
    """Look through the chain, since a reader of untrusted files takes any failure for damage."""
    return error is not None and (isinstance(error, MemoryError) or _ran_out_of_memory(error.__context__))
