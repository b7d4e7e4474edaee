"""Draw pictures from a View. Every function blocks, may run on any thread, and depends only on its arguments."""

from render.animation import replay
from render.campaign_summary import campaign
from render.canvas import Picture
from render.fingerprint import fingerprint
from render.pictures import has_supply, highlight, look, plan, report

__all__ = ["Picture", "campaign", "fingerprint", "has_supply", "highlight", "look", "plan", "replay", "report"]
