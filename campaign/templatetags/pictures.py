from django import template

from campaign.forms.pictures import PictureForm
from campaign.seen import pictures

register = template.Library()
register.simple_tag(pictures.kept_on, name="see_pictures")
register.simple_tag(pictures.loose, name="see_loose_pictures")
register.simple_tag(pictures.showing, name="see_showing")
register.simple_tag(pictures.allowance, name="see_picture_allowance")


@register.simple_tag
def picture_form() -> dict[str, tuple[str, str]]:
    """The label and the control of each field that the referee fills in."""
    fields = {name: field for name, field in PictureForm.base_fields.items() if not field.widget.is_hidden}
    return {
        name: (str(field.label), field.widget.render(name, None, {"required": field.required}))
        for name, field in fields.items()
    }
