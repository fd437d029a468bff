"""The tables' durable jobs. Each is declared beside the actions that it prompts and is prompted by."""

from games.actions.playing import move_bots
from games.actions.reminders import remind

__all__ = ["move_bots", "remind"]
