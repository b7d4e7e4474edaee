"""A View in, a picture out. Every function blocks, may be called from any thread, and depends only on its arguments."""

from render.animation import replay
from render.campaign_summary import campaign
from render.fingerprint import fingerprint
from render.picture import Picture
from render.pictures import highlight, look, plan, report

__all__ = ["Picture", "campaign", "fingerprint", "highlight", "look", "plan", "replay", "report"]
