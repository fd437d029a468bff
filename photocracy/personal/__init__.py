"""A member's own data, across all apps: taking it along, and deleting it."""
