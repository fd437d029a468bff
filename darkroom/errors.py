"""What the darkroom refuses."""

from translations import gettext as _


class UnreadableScan(Exception):
    """A file cannot be developed. The message gives the cause and what to do; the caller adds the file's name."""


class BadRecipe(ValueError):
    """A recipe or a placement is malformed. The message, for programmers, names the field and its rule."""

    def __init__(self, field: str, rule: str) -> None:
        super().__init__(field, rule)  # both, or it could not be unpickled
        self.field, self.rule = field, rule

    def __str__(self) -> str:
        return f"{self.field} {self.rule}"

    @property
    def sentence(self) -> str:
        """For a page."""
        return _("The darkroom cannot use the value given for “%(field)s”.") % {"field": self.field}
