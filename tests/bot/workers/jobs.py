"""Jobs for a real worker process, which has to be able to import them."""

import os
import threading
import time

from bot.workers import Rejected

KEPT = []


def pid(_=None):
    return os.getpid()


def spin():
    while True:
        pass


def sleep():
    time.sleep(600)


def allocate(megabytes):
    try:
        KEPT.append(bytearray(megabytes * 10**6))
    except Exception as error:
        raise Rejected("malformed", "It looks damaged.") from error
    return len(KEPT)


def leave_a_thread():
    threading.Thread(target=sleep, daemon=True).start()
    return os.getpid()
