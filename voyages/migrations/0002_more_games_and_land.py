import campaign.models.base
import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0002_more_games_and_land'),
        ('characters', '0002_more_games_and_land'),
        ('voyages', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Delve',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaign.models.base.new_uid, editable=False, max_length=12, unique=True)),
                ('name', models.CharField(max_length=80)),
                ('table', models.CharField(max_length=40)),
                ('over', models.BooleanField(default=False)),
                ('turn', models.PositiveIntegerField(default=0)),
                ('feet', models.PositiveIntegerField(default=0)),
                ('in_the_dark', models.BooleanField(default=False)),
                ('since_rest', models.PositiveIntegerField(default=0)),
                ('due', models.BooleanField(default=False)),
                ('weary', models.BooleanField(default=False)),
                ('rested', models.PositiveIntegerField(default=0)),
            ],
            options={
                'ordering': ('pk',),
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Light',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaign.models.base.new_uid, editable=False, max_length=12, unique=True)),
                ('kind', models.CharField(max_length=7)),
                ('turns', models.PositiveIntegerField()),
                ('dropped', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ('pk',),
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Party',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaign.models.base.new_uid, editable=False, max_length=12, unique=True)),
                ('col', models.IntegerField()),
                ('row', models.IntegerField()),
                ('believed_col', models.IntegerField()),
                ('believed_row', models.IntegerField()),
                ('heading', models.CharField(blank=True, max_length=2)),
                ('goal', models.JSONField(null=True)),
                ('goal_name', models.CharField(blank=True, max_length=80)),
                ('lost', models.BooleanField(default=False)),
                ('knows_it', models.BooleanField(default=False)),
                ('over', models.BooleanField(default=False)),
                ('rowers', models.PositiveIntegerField(default=0)),
                ('food', models.PositiveBigIntegerField(default=0)),
                ('pace', models.CharField(default='walk', max_length=5)),
                ('spurred', models.BooleanField(default=False)),
                ('portaging', models.BooleanField(default=False)),
                ('toil', models.PositiveIntegerField(default=0)),
                ('believed_toil', models.PositiveIntegerField(default=0)),
                ('lookout', models.BooleanField(default=False)),
                ('town', models.CharField(blank=True, max_length=80)),
                ('spurred_today', models.BooleanField(default=False)),
                ('deeds', models.PositiveSmallIntegerField(default=0)),
                ('bearings_checked', models.BooleanField(default=False)),
                ('town_checked', models.BooleanField(default=False)),
                ('drift', models.CharField(blank=True, max_length=2)),
            ],
            options={
                'ordering': ('pk',),
                'abstract': False,
            },
        ),
        migrations.AlterModelOptions(
            name='place',
            options={'ordering': ('name', 'col', 'row'), 'verbose_name': 'site'},
        ),
        migrations.RemoveConstraint(
            model_name='leg',
            name='one_leg_a_day',
        ),
        migrations.AddField(
            model_name='discovery',
            name='found',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='discovery',
            name='overland',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='encounter',
            name='aware',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='encounter',
            name='sight',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='encounter',
            name='surprised',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='encounter',
            name='when',
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name='expedition',
            name='exploration',
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AddField(
            model_name='expedition',
            name='miles_over',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='expedition',
            name='sky',
            field=models.CharField(blank=True, max_length=300),
        ),
        migrations.AddField(
            model_name='expedition',
            name='sky_traits',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='leg',
            name='overland',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='map',
            name='roads',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='place',
            name='about',
            field=models.TextField(blank=True, max_length=4000, verbose_name='what anyone sees'),
        ),
        migrations.AddField(
            model_name='place',
            name='hidden',
            field=models.BooleanField(default=False, help_text='It must be searched for, or revealed.'),
        ),
        migrations.AddField(
            model_name='place',
            name='secret',
            field=models.TextField(blank=True, max_length=4000, verbose_name='for the referee alone'),
        ),
        migrations.AddField(
            model_name='place',
            name='table',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to='campaign.rolltable', verbose_name='its own encounters'),
        ),
        migrations.AddField(
            model_name='ship',
            name='ac',
            field=models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(20)], verbose_name='AC'),
        ),
        migrations.AddField(
            model_name='ship',
            name='least_hull',
            field=models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(999)], verbose_name='least hull'),
        ),
        migrations.AddField(
            model_name='ship',
            name='most_hull',
            field=models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(999)], verbose_name='most hull'),
        ),
        migrations.AddField(
            model_name='ship',
            name='oar_miles',
            field=models.PositiveIntegerField(default=6, validators=[django.core.validators.MinValueValidator(6), django.core.validators.MaxValueValidator(180)], verbose_name='miles a day under oars'),
        ),
        migrations.AddField(
            model_name='ship',
            name='sail_miles',
            field=models.PositiveIntegerField(default=6, validators=[django.core.validators.MinValueValidator(6), django.core.validators.MaxValueValidator(180)], verbose_name='miles a day under sail'),
        ),
        migrations.AddField(
            model_name='vessel',
            name='ac',
            field=models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(20)], verbose_name='AC'),
        ),
        migrations.AddField(
            model_name='vessel',
            name='least_hull',
            field=models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(999)], verbose_name='least hull'),
        ),
        migrations.AddField(
            model_name='vessel',
            name='most_hull',
            field=models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(999)], verbose_name='most hull'),
        ),
        migrations.AddField(
            model_name='vessel',
            name='oar_miles',
            field=models.PositiveIntegerField(default=6, validators=[django.core.validators.MinValueValidator(6), django.core.validators.MaxValueValidator(180)], verbose_name='miles a day under oars'),
        ),
        migrations.AddField(
            model_name='vessel',
            name='sail_miles',
            field=models.PositiveIntegerField(default=6, validators=[django.core.validators.MinValueValidator(6), django.core.validators.MaxValueValidator(180)], verbose_name='miles a day under sail'),
        ),
        migrations.AlterField(
            model_name='encounter',
            name='waters',
            field=models.CharField(blank=True, max_length=5),
        ),
        migrations.AlterField(
            model_name='place',
            name='col',
            field=models.IntegerField(verbose_name='column'),
        ),
        migrations.AlterField(
            model_name='place',
            name='kind',
            field=models.CharField(choices=[('palace', 'palace'), ('citadel', 'citadel'), ('settlement', 'settlement'), ('sanctuary', 'sanctuary'), ('cave', 'cave'), ('tomb', 'tomb'), ('landmark', 'landmark'), ('island', 'island'), ('peak', 'peak'), ('water', 'water')], max_length=20),
        ),
        migrations.AlterField(
            model_name='place',
            name='rank',
            field=models.PositiveSmallIntegerField(choices=[(1, 'from afar'), (2, 'nearer'), (3, 'close up')], default=3, verbose_name='named on the map'),
        ),
        migrations.AddConstraint(
            model_name='leg',
            constraint=models.UniqueConstraint(condition=models.Q(('overland', False)), fields=('expedition', 'day'), name='one_sail_a_day'),
        ),
        migrations.AddField(
            model_name='delve',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign'),
        ),
        migrations.AddField(
            model_name='light',
            name='bearer',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='characters.character'),
        ),
        migrations.AddField(
            model_name='light',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign'),
        ),
        migrations.AddField(
            model_name='light',
            name='delve',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='lights', to='voyages.delve'),
        ),
        migrations.AddField(
            model_name='party',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign'),
        ),
        migrations.AddField(
            model_name='party',
            name='delve',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='voyages.delve'),
        ),
        migrations.AddField(
            model_name='expedition',
            name='party',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='voyages.party'),
        ),
    ]
