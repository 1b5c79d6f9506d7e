import campaign.models.base
import django.core.validators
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
            name='particulars',
            field=models.JSONField(default=dict),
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
        migrations.AddField(
            model_name='follower',
            name='paid_from',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='characters.holder'),
        ),
        migrations.AlterField(
            model_name='character',
            name='hp',
            field=models.IntegerField(default=0),
        ),
        migrations.AlterField(
            model_name='follower',
            name='takes_share',
            field=models.BooleanField(default=False, verbose_name='takes a small share of loot'),
        ),
        migrations.AlterField(
            model_name='hireling',
            name='takes_share',
            field=models.BooleanField(default=False, verbose_name='takes a small share of loot'),
        ),
        migrations.AlterField(
            model_name='item',
            name='absorbs',
            field=models.SmallIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(20)], verbose_name='protection'),
        ),
        migrations.AlterField(
            model_name='item',
            name='covers',
            field=models.CharField(blank=True, choices=[('body', 'body'), ('head', 'head'), ('chest', 'chest'), ('arm', 'arm'), ('leg', 'leg')], max_length=5),
        ),
        migrations.AlterField(
            model_name='price',
            name='absorbs',
            field=models.SmallIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(20)], verbose_name='protection'),
        ),
        migrations.AlterField(
            model_name='price',
            name='covers',
            field=models.CharField(blank=True, choices=[('body', 'body'), ('head', 'head'), ('chest', 'chest'), ('arm', 'arm'), ('leg', 'leg')], max_length=5),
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
