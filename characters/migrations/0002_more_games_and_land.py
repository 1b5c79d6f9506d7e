import campaign.models.base
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0002_more_games_and_land'),
        ('characters', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='character',
            name='ashore',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='character',
            name='fatigue',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='character',
            name='weary',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='follower',
            name='ashore',
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name='Clue',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaign.models.base.new_uid, editable=False, max_length=12, unique=True)),
                ('mystery', models.CharField(max_length=80)),
                ('kind', models.CharField(max_length=11)),
                ('text', models.CharField(max_length=500)),
                ('teller', models.CharField(blank=True, max_length=80)),
                ('day', models.PositiveIntegerField()),
                ('truth', models.CharField(blank=True, max_length=8)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign')),
            ],
            options={
                'ordering': ('pk',),
                'abstract': False,
            },
        ),
    ]
