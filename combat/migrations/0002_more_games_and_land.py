import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('combat', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='band',
            name='early',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='fighter',
            name='aimed',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='fighter',
            name='covering',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='combat.fighter'),
        ),
        migrations.AddField(
            model_name='fighter',
            name='facing',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='combat.fighter'),
        ),
        migrations.AddField(
            model_name='fighter',
            name='riposted_in',
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name='fighter',
            name='ripostes',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='fighter',
            name='stance',
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AddField(
            model_name='fighter',
            name='stunned_through',
            field=models.IntegerField(null=True),
        ),
    ]
