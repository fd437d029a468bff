from curation.models.calls import MINIMUM_DECK, Call, Joining, LogEntry, Membership, Phase, Role, Standing
from curation.models.pictures import Film, Layer, Lookalike, Picture, Renditions, Scan
from curation.models.uploads import Upload

__all__ = [
    "MINIMUM_DECK",
    "Call",
    "Film",
    "Joining",
    "Layer",
    "LogEntry",
    "Lookalike",
    "Membership",
    "Phase",
    "Picture",
    "Renditions",
    "Role",
    "Scan",
    "Standing",
    "Upload",
]
