"""Decks that travel: archives, and folders or ZIPs of pictures with their tables. No Django here."""
