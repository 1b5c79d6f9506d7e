from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_the_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="awaited",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="sessions_before",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="taken_up",
            field=models.PositiveBigIntegerField(null=True),
        ),
    ]
