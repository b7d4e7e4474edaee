"""Slack is served through slack-bolt, in Socket Mode."""

from bot.adapters.slack.adapter import SlackAdapter

__all__ = ["SlackAdapter"]
