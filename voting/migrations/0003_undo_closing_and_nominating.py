import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def keep_closed_rounds_closed(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Closing used to lead straight to the totals."""
    rounds = apps.get_model("voting", "Round").objects.using(schema_editor.connection.alias)
    rounds.filter(closes_at__lte=timezone.now()).update(is_counted=True)


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0002_name_time_zone_and_currency"),
        ("voting", "0002_index_reasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="move",
            name="were_by_hands",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="placement",
            name="is_by_hands",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="placement",
            name="nominator",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="curation.membership"
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="is_counted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="was_to_close_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.RunPython(keep_closed_rounds_closed, migrations.RunPython.noop),
    ]
