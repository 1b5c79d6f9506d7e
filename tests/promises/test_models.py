"""Every model is of a known kind, and play rows are ones that the journal can follow."""

import pytest
from django.apps import apps
from django.db import models

from campaign.keeping import exports
from campaign.models import PlayModel, PrepModel
from campaign.models.journal import JournalError
from tests.promises.world import PLAY_MODELS

OTHER_KINDS = {
    "account": {"User", "SetupLink", "Campaign", "Member", "Invitation"},
    "chronicle": {"Entry", "Line", "Mention", "Change", "Pause", "Notice"},
    "sharing": {"ShareLink", "Webhook", "Dispatch"},
    "awaiting its preview": {"Upload"},
    "part of a prep row": {"TableRow"},
}
PLAIN = (
    models.CharField,
    models.TextField,
    models.IntegerField,
    models.BooleanField,
    models.JSONField,
    models.ForeignKey,
)

each_play_model = pytest.mark.parametrize("model", PLAY_MODELS)


def test_every_model_is_play_or_prep_or_named_here():
    ours = [model for model in apps.get_models() if not model.__module__.startswith(("django", "axes"))]
    others = {model.__name__ for model in ours if not issubclass(model, PlayModel | PrepModel)}
    assert others == set().union(*OTHER_KINDS.values())


@each_play_model
def test_the_promises_world_has_a_row_of_it(world, model):
    assert world.rows(model).exists()


@each_play_model
def test_it_holds_only_plain_values_and_nothing_cascades_into_it(model):
    assert not model._meta.many_to_many
    for field in model._meta.concrete_fields:
        assert isinstance(field, PLAIN), field
        if field.is_relation and field.name != "campaign":
            assert field.remote_field.on_delete is models.RESTRICT, field


@each_play_model
def test_it_cannot_be_written_outside_an_action(world, model):
    row, rows = world.last(model), world.rows(model)
    for write in (row.save, row.delete, rows.delete, lambda: rows.update(uid="x"), lambda: rows.bulk_create([row])):
        with pytest.raises(JournalError):
            write()


def test_every_model_is_classified_for_export():
    ours = {m._meta.label_lower for m in apps.get_models() if not m.__module__.startswith(("django", "axes"))}
    kinds = [
        {model._meta.label_lower for model in exports.exported_models()},
        set(exports.LEFT_BEHIND),
        exports.OF_THE_SITE,
    ]
    assert sorted(label for kind in kinds for label in kind) == sorted(ours)
