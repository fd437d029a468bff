"""One ZIP that holds a whole site. docs/reference/formats.md describes the format."""

FORMAT = "photocracy-backup"
VERSION = 1
MANIFEST = "manifest.json"
DATABASE = "database.sqlite3"
FILES = "files/"


class BadBackup(Exception):
    """Raised with the cause, before anything has changed."""
