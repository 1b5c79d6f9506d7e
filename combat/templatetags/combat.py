from django import template

from combat.seen import fight, muster, set_pieces

register = template.Library()
register.simple_tag(fight.unfinished, name="see_unfinished_fight")
register.simple_tag(set_pieces.kept_on, name="see_pieces")
register.simple_tag(set_pieces.fate_of, name="see_fate")
register.simple_tag(set_pieces.tapped_bands, name="see_tapped_bands")
register.simple_tag(set_pieces.bestiary, name="see_bestiary")
register.filter("any_to_meet", lambda bands: any(band.can_be_met for band in bands))
register.simple_tag(muster.see_muster)
