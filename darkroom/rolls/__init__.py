"""Develop a roll: survey each file once, and then judge kind and colour from all the surveys together."""

from darkroom.rolls.edits import rebalance, rebalance_file
from darkroom.rolls.judging import Judged
from darkroom.rolls.surveys import Survey, develop_together, survey, survey_file

__all__ = ["Judged", "Survey", "develop_together", "rebalance", "rebalance_file", "survey", "survey_file"]
