from random import SystemRandom

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def draw_numbers(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    pictures = apps.get_model("curation", "Picture").objects.using(schema_editor.connection.alias)
    for call in list(pictures.order_by().values_list("call", flat=True).distinct()):
        of_the_call = list(pictures.filter(call=call).only("pk"))
        numbers = SystemRandom().sample(range(1000, 1000 + max(9000, len(of_the_call))), len(of_the_call))
        for picture, number in zip(of_the_call, numbers, strict=True):
            picture.number = number
        pictures.bulk_update(of_the_call, ["number"], batch_size=500)
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # or the table could not be altered in this transaction


class Migration(migrations.Migration):
    dependencies = [("curation", "0009_archive")]

    operations = [
        migrations.AddField("picture", "number", models.PositiveIntegerField(editable=False, null=True)),
        migrations.RunPython(draw_numbers, migrations.RunPython.noop),
        migrations.AlterField("picture", "number", models.PositiveIntegerField(editable=False)),
        migrations.AddConstraint(
            "picture", models.UniqueConstraint(fields=("call", "number"), name="one_picture_a_number")
        ),
    ]
