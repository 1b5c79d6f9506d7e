from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("voyages", "0005_landings_and_reckonings"),
    ]

    operations = [
        migrations.AddField(
            model_name="place",
            name="other_names",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AddField(
            model_name="place",
            name="own",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="place",
            name="public_version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="place",
            name="secret_names",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AddField(
            model_name="place",
            name="secret_version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="place",
            name="tags",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AlterField(
            model_name="place",
            name="about",
            field=models.TextField(blank=True, max_length=60000, verbose_name="what anyone sees"),
        ),
        migrations.AlterField(
            model_name="place",
            name="secret",
            field=models.TextField(blank=True, max_length=60000, verbose_name="for the referee alone"),
        ),
    ]
