"""The bot has the commands, their storage and delivery, and the three front ends."""
