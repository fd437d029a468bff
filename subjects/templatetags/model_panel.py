from typing import Any

from django import template

from subjects import describing, fetching

register = template.Library()


@register.inclusion_tag("subjects/model_panel.html")
def model_panel(*, until_here: bool = False) -> dict[str, Any]:
    """For an owner: the offer to fetch the model, and then how far fetching and describing have come."""
    standing = fetching.standing()
    if not standing.is_here:
        return {"model": standing}
    if until_here:
        return {}
    total = describing.shown_images().count()
    return {"model": standing, "total": total, "described": total - describing.undescribed().count()}
