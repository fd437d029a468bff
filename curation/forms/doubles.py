from uuid import UUID

from django.http import QueryDict
from django.utils.translation import gettext as _

from runtime.refusals import Refused


def kept_and_others(posted: QueryDict) -> tuple[UUID, set[UUID]]:
    """Reads *Keep this one*. The others are those that the page showed, whatever has joined the group since."""
    try:
        kept = UUID(posted.get("keep", ""))
        return kept, set(map(UUID, posted.getlist("pictures"))) - {kept}
    except ValueError:
        raise Refused(_("Say which of the pictures to keep.")) from None
