"""Each part that measures speed is run from here."""

import asyncio
import os
import platform
import re
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.bench.figures import Figure, Sizes

_MODULES = {"orders": "orders", "pictures": "pictures", "load": "load", "random": "random_play", "shares": "shares"}


def run(part: str, sizes: Sizes) -> list[Figure]:
    """Run a part in a process of its own, so that no part has another's caches or memory."""
    with TemporaryDirectory() as directory, ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, part, sizes, Path(directory)).result()


def measure(part: str, sizes: Sizes, directory: Path) -> list[Figure]:
    figures: list[Figure] = asyncio.run(import_module(f"bot.bench.{_MODULES[part]}").measure(sizes, directory))
    return figures


def hardware() -> str:
    described = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", described.read_text()) if described.exists() else None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    busy = f", load average {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    processor = model[1] if model else platform.processor() or platform.machine()
    return f"{processor}, {cores} cores, {platform.system()}, Python {platform.python_version()}{busy}"
