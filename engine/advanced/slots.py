"""The parts that several Advanced orders share."""

from engine.core.orders import Slot

TARGET = Slot("target", "target", "the target", ("on", "at", "against"))
PLAIN_TARGET = Slot("target", "target", "the target")
AIRCRAFT = Slot("aircraft", "aircraft", "the air units", many=True)
WITH_AIRCRAFT = Slot("aircraft", "aircraft", "the air units", ("with", "using"), many=True)
