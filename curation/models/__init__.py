from curation.models.calls import MINIMUM_DECK, Call, Joining, LogEntry, Membership, Phase, Role, Standing
from curation.models.pictures import Film, Layer, Lookalike, Picture, Print, Renditions, Scan
from curation.models.uploads import Chunked, Upload

__all__ = [
    "MINIMUM_DECK",
    "Call",
    "Chunked",
    "Film",
    "Joining",
    "Layer",
    "LogEntry",
    "Lookalike",
    "Membership",
    "Phase",
    "Picture",
    "Print",
    "Renditions",
    "Role",
    "Scan",
    "Standing",
    "Upload",
]
