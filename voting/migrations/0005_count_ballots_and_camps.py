import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0010_picture_numbers"),
        ("voting", "0004_storyboards"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="critics",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="fans",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="round",
            name="places_in_doubt",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Ballot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("votes", models.PositiveIntegerField(default=0)),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ballots",
                        to="voting.round",
                    ),
                ),
                (
                    "voter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="curation.membership"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("round", "voter"), name="one_ballot_a_voter")],
            },
        ),
    ]
