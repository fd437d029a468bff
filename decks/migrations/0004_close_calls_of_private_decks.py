from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def close_calls(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Those that are over, and those that would show a private deck's cards to anyone who joined."""
    alias = schema_editor.connection.alias
    growing = apps.get_model("decks", "Plan").objects.using(alias).filter(follows__deck__visibility="call")
    calls = apps.get_model("curation", "Call").objects.using(alias)
    calls.filter(Q(stage="final") | Q(pk__in=growing.values("call"))).update(joining="invitation")


class Migration(migrations.Migration):
    dependencies = [("decks", "0003_own_people_and_shared_files")]

    operations = [migrations.RunPython(close_calls, migrations.RunPython.noop)]
