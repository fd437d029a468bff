"""The `photocracy` command, which is `manage.py` by another name."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import gettempdir

# Django's own commands that need the database. Ours call `prepare_database` themselves, when they come to need it.
NEED_TABLES = {
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dbshell",
    "dumpdata",
    "flush",
    "loaddata",
    "shell",
}
NEED_FOLDER = {"inspectdb", "makemigrations", "showmigrations", "sqlmigrate"}
# These work on copies of scans. The data folder has room for them, and no system tidies it under a running server.
NEED_SCRATCH = {"export_deck", "import_deck", "serve", "worker"}


def main() -> None:
    # Imported here: every isolated process imports this module too, and has no use for Django.
    import django
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, execute_from_command_line, load_command_class

    from runtime import scratch

    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command == "demo":
        os.environ["DJANGO_SETTINGS_MODULE"] = "photocracy.demo.settings"
        scratch.keep_temporary_files_in(Path(gettempdir()))  # its data folder is one of them
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "photocracy.settings")
    if {"-h", "--help"} & set(sys.argv):
        command = "help"
    try:
        if command == "develop_scan":  # it needs no app, and loading them all takes more memory than a scan does
            return load_command_class("images", command).run_from_argv(sys.argv)
        from runtime import database

        django.setup()
        if command in NEED_TABLES:
            database.prepare_database()
        elif command in NEED_FOLDER:
            database.make_data_folder()
        elif command in NEED_SCRATCH:
            database.make_data_folder()
            scratch.keep_temporary_files_in(settings.DATA_FOLDER)
        with database.migration_lock() if command == "migrate" else nullcontext():
            execute_from_command_line()
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(f"photocracy: {error}")
