from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count, F, OuterRef, Subquery
from django.db.models.functions import Coalesce


def count_earlier_votes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    ballots, entries, votes = (
        apps.get_model("voting", name).objects.using(database) for name in ("Ballot", "Entry", "Vote")
    )

    def marks(*values: int) -> Coalesce:
        camp = votes.filter(entry=OuterRef("pk"), value__in=values).values("entry")
        return Coalesce(Subquery(camp.annotate(voters=Count("pk")).values("voters")), 0)

    entries.filter(round__marks="yes-no").update(fans=F("points"), critics=F("vote_count") - F("points"))
    entries.filter(round__marks="stars").update(fans=marks(4, 5), critics=marks(1, 2))
    ballots.bulk_create(
        ballots.model(round_id=round, voter_id=voter, votes=cast)
        for round, voter, cast in votes.values_list("entry__round", "voter").annotate(Count("value"))
    )


class Migration(migrations.Migration):
    dependencies = [("voting", "0005_count_ballots_and_camps")]

    operations = [migrations.RunPython(count_earlier_votes, migrations.RunPython.noop)]
