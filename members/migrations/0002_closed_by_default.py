from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="policy",
            name="opening_calls",
            field=models.CharField(
                choices=[("chosen", "Owners, and members whom they choose"), ("everybody", "Every member")],
                default="chosen",
                max_length=10,
                verbose_name="who may open a call",
            ),
        ),
        migrations.AlterField(
            model_name="policy",
            name="signing_up",
            field=models.CharField(
                choices=[
                    ("invited", "People with an invitation link to a call or a deck"),
                    ("anyone", "Anyone who finds the site"),
                    ("nobody", "Nobody"),
                ],
                default="invited",
                max_length=10,
                verbose_name="who may sign up",
            ),
        ),
    ]
