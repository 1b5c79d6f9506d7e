"""The whole site to a file, and back."""

from collections import Counter
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction

from campaign.keeping import schema
from campaign.keeping.archive import Archive, whole_or_nothing, write_archive
from campaign.keeping.loading import checked, continue_ids_after, insert
from campaign.rules.refusal import RefusalError

UNKEPT = ("material.upload",)  # files that are waiting for their preview


def back_up(path: Path) -> None:
    """The database as it is, even if this Naus would migrate it."""
    applied = schema.applied()
    models = [model for model in schema.models_at(applied) if model._meta.label_lower not in UNKEPT]
    with whole_or_nothing(path) as out:
        write_archive(out, "site", applied, [model._base_manager.all() for model in models])


def restore(archive: Archive, keep_in: Path | None = None) -> None:
    """In place of everything, or not at all. The database must be at the file's migrations.

    What was there is backed up to `keep_in` once nobody else can write, so that it lacks nothing.
    """
    models, highest = schema.models_at(archive.migrations), Counter[str]()

    def rows() -> Any:
        for _, model, row in checked(archive, models):
            label = model._meta.label_lower
            highest[label] = max(highest[label], row.get("id", 0))
            if label == "campaign.change":  # redo puts a deleted row back under its old id, which must stay free
                highest[row["model"]] = max(highest[row["model"]], row["row"])
            yield model, row

    try:
        with transaction.atomic(), connection.cursor() as cursor:
            ours = {model._meta.db_table for model in (*apps.get_models(include_auto_created=True), *models)}
            tables = [
                connection.ops.quote_name(table) for table in sorted(ours & set(connection.introspection.table_names()))
            ]
            if connection.vendor == "postgresql":
                cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
            if keep_in:
                back_up(keep_in)
            for table in tables:
                cursor.execute(f"DELETE FROM {table}")
            insert(rows())
            for model in (each for each in models if highest[each._meta.label_lower]):
                continue_ids_after(model, highest[model._meta.label_lower])
    except (IntegrityError, DataError, ValidationError, TypeError, ValueError) as error:
        raise RefusalError(f"The file's rows do not fit together: {str(error).splitlines()[0][:200]}") from None
