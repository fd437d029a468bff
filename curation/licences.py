"""The licences that a call can ask its photographers to grant."""

from django.utils.translation import gettext_lazy as _

THIS_DECK = "this-deck"

# Keys other than THIS_DECK are SPDX identifiers. Each has a name, and what it means in a sentence.
LICENCES = {
    THIS_DECK: (
        _("For this deck only"),
        _("You keep all rights. The call may show, print and play your pictures as part of its deck, with credit."),
    ),
    "CC-BY-NC-ND-4.0": (
        _("CC BY-NC-ND 4.0"),
        _("Anybody may share your pictures unchanged, with credit, and not for money."),
    ),
    "CC-BY-NC-4.0": (
        _("CC BY-NC 4.0"),
        _("Anybody may share and adapt your pictures, with credit, and not for money."),
    ),
    "CC-BY-SA-4.0": (
        _("CC BY-SA 4.0"),
        _("Anybody may share and adapt your pictures, with credit and under the same licence."),
    ),
    "CC-BY-4.0": (_("CC BY 4.0"), _("Anybody may share and adapt your pictures, with credit.")),
    "CC0-1.0": (_("CC0 1.0"), _("Anybody may use your pictures for anything, without asking.")),
}


def licence_choices() -> list[tuple[str, str]]:
    return [(key, str(name)) for key, (name, _meaning) in LICENCES.items()]
