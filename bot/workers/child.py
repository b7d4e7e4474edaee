"""A worker process runs this program. Jobs come on its standard input, and it ends when that closes."""

import gc
import io
import os
import signal
import struct
import sys
import threading
import time
from dataclasses import dataclass
from importlib import import_module

from bot.logs import start_logging
from bot.workers.jobs import perform

# A job is preceded by its length. An outcome is also preceded by its seconds, and by whether the worker now ends.
JOB_HEADER = struct.Struct("!Q")
OUTCOME_HEADER = struct.Struct("!Qd?")
OUT_OF_MEMORY = 77
_HEADROOM = 16 * 10**6


@dataclass(frozen=True, slots=True)
class Budget:
    """A job has `seconds` of processor time, in a process with `megabytes` of data and this `niceness`."""

    seconds: float
    megabytes: int
    niceness: int


def serve(seconds: str, megabytes: str, niceness: str, *modules: str) -> None:
    """Do jobs until the bot has gone. The `modules` are imported first, so that no job is charged for that."""
    # Ctrl-C and systemd signal every process, and the bot may need a last picture before it stops.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    jobs = sys.stdin.buffer
    outcomes = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    sys.stdout = sys.stderr
    start_logging("warning", ())
    for module in modules:
        import_module(module)
    gc.freeze()
    _confine(int(megabytes), int(niceness))
    try:
        while header := jobs.read(JOB_HEADER.size):
            # A job that began with less room might take the lack for a fault of its own, and go on without telling.
            bytes(_HEADROOM)
            began = time.process_time()
            _end_after(float(seconds))
            outcome = perform(io.BytesIO(jobs.read(*JOB_HEADER.unpack(header))))
            _end_after(0)
            # Only the end of the process stops a thread that a job has left behind.
            ending = threading.active_count() > 1
            outcomes.write(OUTCOME_HEADER.pack(len(outcome), time.process_time() - began, ending))
            outcomes.write(outcome)
            outcomes.flush()
            del outcome
            if ending:
                break
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    except BrokenPipeError:
        pass
    os._exit(0)


def _confine(megabytes: int, niceness: int) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        # A core file would hold the secrets of games.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":
            most = resource.getrlimit(resource.RLIMIT_DATA)[1]
            wanted = megabytes * 10**6
            resource.setrlimit(resource.RLIMIT_DATA, (wanted if most < 0 else min(wanted, most), most))


def _end_after(seconds: float) -> None:
    """Have the system end this process after that much processor time, whatever it is doing. 0 cancels that."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
