from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

ORGANISER = 30


def name_the_organisers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A site without a saved policy now has the closed defaults, which must not stop those who were at work."""
    alias = schema_editor.connection.alias
    if apps.get_model("members", "Policy").objects.using(alias).exists():
        return
    of_a_call = Q(memberships__role=ORGANISER, memberships__standing="active")
    users = apps.get_model("members", "User").objects.using(alias).filter(is_active=True, is_owner=False)
    users.filter(of_a_call | Q(organised_decks__isnull=False)).update(opens_calls=True)


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0002_closed_by_default"),
        ("curation", "0001_initial"),
        ("decks", "0001_initial"),
    ]

    operations = [migrations.RunPython(name_the_organisers, migrations.RunPython.noop)]
