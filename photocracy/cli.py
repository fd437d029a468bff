"""The `photocracy` command, which is `manage.py` by another name."""

import os
import sys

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
NEED_FOLDER = {"inspectdb", "makemigrations", "migrate", "showmigrations", "sqlmigrate"}


def main() -> None:
    # Imported here: every isolated process imports this module too, and has no use for Django.
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    from runtime.database import keep_copy_before_upgrade, make_data_folder, prepare_database

    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command == "demo":
        os.environ["DJANGO_SETTINGS_MODULE"] = "photocracy.demo.settings"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "photocracy.settings")
    try:
        django.setup()
        if not {"-h", "--help"} & set(sys.argv):
            if command in NEED_TABLES:
                prepare_database()
            elif command in NEED_FOLDER:
                make_data_folder()
            if command == "migrate":
                keep_copy_before_upgrade()
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(f"photocracy: {error}")
