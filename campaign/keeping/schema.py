"""Which migrations a database or a file has had."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]
# Their tables hold only sign-ins and counts of failed ones, or are never used, and are in no file.
PASSING = ("axes", "sessions", "auth")


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)


def latest() -> frozenset[Migration]:
    return frozenset(_loader().graph.nodes)


def applied() -> frozenset[Migration]:
    return frozenset(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Collection[Migration]) -> set[Migration]:
    return {each for each in migrations if each not in latest() and each[0] not in PASSING}


def is_current(migrations: Collection[Migration]) -> bool:
    return all(each in migrations for each in latest() if each[0] not in PASSING)


def models_at(migrations: Collection[Migration]) -> list[Any]:
    return [model for model in _apps_at(frozenset(migrations)).get_models() if model._meta.app_label not in PASSING]


@lru_cache(maxsize=2)
def _apps_at(migrations: frozenset[Migration]) -> Apps:
    return apps if is_current(migrations) else _loader().project_state(_with_passing(migrations)).apps


def _with_passing(migrations: Collection[Migration]) -> list[Migration]:
    return sorted(each for each in latest() if each in migrations or each[0] in PASSING)


def create(migrations: Collection[Migration] | None = None) -> None:
    """The tables of an empty database, as these migrations or all of them would leave it.

    They are made straight from the models, since replaying every migration takes seconds.
    """
    had = latest() if migrations is None else frozenset(migrations)
    MigrationRecorder(connection).ensure_schema()
    with connection.schema_editor() as editor:
        for model in _apps_at(had).get_models():
            editor.create_model(model)
        record(_with_passing(had))
    if is_current(had):
        emit_post_migrate_signal(0, False, connection.alias)


def record(migrations: Iterable[Migration]) -> None:
    """As applied."""
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    recorder.migration_qs.bulk_create(recorder.Migration(app=app, name=name) for app, name in migrations)
