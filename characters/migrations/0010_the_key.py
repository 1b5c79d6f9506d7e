from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0009_shipped_magic"),
    ]

    operations = [
        migrations.AddField(
            model_name="acquaintance",
            name="entered",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="other_names",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="secret_names",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AddField(
            model_name="acquaintance",
            name="tags",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AlterField(
            model_name="acquaintance",
            name="kind",
            field=models.CharField(max_length=7),
        ),
    ]
