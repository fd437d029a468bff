from curation.models.calls import GRACE, MINIMUM_DECK, Call, Joining, LogEntry, Membership, Phase, Role, Standing
from curation.models.pictures import Film, Picture, PictureFilm, Print
from curation.models.submissions import Submission

__all__ = [
    "GRACE",
    "MINIMUM_DECK",
    "Call",
    "Film",
    "Joining",
    "LogEntry",
    "Membership",
    "Phase",
    "Picture",
    "PictureFilm",
    "Print",
    "Role",
    "Standing",
    "Submission",
]
