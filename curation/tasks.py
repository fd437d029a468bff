"""Importing these declares the app's jobs."""

from curation import developing, intake  # noqa: F401
