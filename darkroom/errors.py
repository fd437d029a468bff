"""What the darkroom refuses."""


class UnreadableScan(Exception):
    """A file cannot be developed. The message gives the cause and what to do; the caller adds the file's name."""


class BadRecipe(ValueError):
    """A recipe or a placement is malformed. The message names the field."""
