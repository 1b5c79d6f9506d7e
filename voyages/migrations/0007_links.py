"""Finds the links in what was written before they were stored, and tells shipped sites from the referee's own."""

from django.db import migrations

from campaign.rules import links
from voyages.rules.chart import keyed_sites
from voyages.rules.finders import hexes_finder


def find_links(apps, schema_editor):
    model = apps.get_model
    link, hexes = model("campaign", "Link"), [hexes_finder(lambda hex: True)]
    for campaign in model("campaign", "Campaign").objects.all():
        noted = list(model("characters", "Acquaintance").objects.filter(campaign=campaign))
        places = list(model("voyages", "Place").objects.filter(campaign=campaign))
        notes = model("voyages", "HexNote").objects.filter(campaign=campaign)
        texts = {row.pk: {"public": row.public, "secret": row.secret, "where": row.place or row.name} for row in noted}
        texts |= {row.pk: {"public": row.about, "secret": row.secret} for row in places}
        texts |= {row.pk: {"secret" if row.secret else "public": row.text} for row in notes}
        names = links.finder_of(row.name for row in (*noted, *places))
        link.objects.bulk_create(
            link(campaign=campaign, source=source, part=part, name=name)
            for source, parts in texts.items()
            for part, name in links.links_in(parts, names, hexes)
        )


def mark_the_shipped(apps, schema_editor):
    """Nothing says who named a site that has no text, and most such sites came with their map."""
    places = apps.get_model("voyages", "Place").objects
    places.filter(about="", secret="").update(own=False)
    for site in keyed_sites("aegean"):
        places.filter(name=site["name"], about=site["about"], secret=site["secret"]).update(own=False)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0006_the_key"), ("characters", "0010_the_key"), ("voyages", "0006_the_key")]

    operations = [
        migrations.RunPython(find_links, migrations.RunPython.noop),
        migrations.RunPython(mark_the_shipped, migrations.RunPython.noop),
    ]
