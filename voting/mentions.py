"""A mention is an @ and a member's name, in any letter case."""

import re
from collections.abc import Iterable

from curation.models import Membership


def pattern(members: Iterable[Membership]) -> re.Pattern[str]:
    """Longest names first, so that “@Ann Lee” is not taken for “@Ann”."""
    names = sorted({str(member) for member in members}, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(@(?:{'|'.join(map(re.escape, names)) or '(?!)'}))(?!\w)", re.IGNORECASE)


def mentioned(text: str, members: Iterable[Membership]) -> list[Membership]:
    folded = text.casefold()
    likely = [member for member in members if f"@{member}".casefold() in folded]
    found = {mention.casefold() for mention in pattern(likely).findall(text)}
    return [member for member in likely if f"@{member}".casefold() in found]
