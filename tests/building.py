"""Test data that is built once in a process, and copied into each later test's database."""

from copy import deepcopy
from datetime import datetime
from functools import wraps
from random import Random
from unittest.mock import patch

from django.apps import apps
from django.db import connection, transaction
from django.utils import timezone, translation

from characters.models import Campaign, User
from combat.operations import history


def built_once(build):
    """Decorate a function that fills the database. Each call gets its own rows and its own result.

    Only an empty database can take a copy. In any other, the function runs as usual.
    """
    built = {}

    @wraps(build)
    def build_or_copy(*arguments):
        if User.objects.exists() or Campaign.objects.exists():
            return build(*arguments)
        key = translation.get_language(), *arguments
        if key in built:
            result, rows, when = built[key]
            _insert(rows, later_by=timezone.now() - when)
            return _with_new_revisions(result)
        # With dice of its own, so that a test rolls the same whether or not it came first.
        with patch.object(history.chance, "randint", Random(1).randint):
            result = build(*arguments)
        built[key] = result, stored_rows(), timezone.now()
        return _with_new_revisions(result)

    return build_or_copy


def stored_rows():
    """The rows of each of the site's own tables, read in plain SQL since the ORM is far slower."""
    stored = {}
    with connection.cursor() as cursor:
        for app in "characters", "combat":
            for model in apps.get_app_config(app).get_models(include_auto_created=True):
                meta = model._meta
                cursor.execute(f'SELECT * FROM "{meta.db_table}" ORDER BY "{meta.pk.column}"')
                stored[meta.db_table] = cursor.fetchall()
    return stored


def _insert(stored, later_by):
    """Times move on, because the caches know an entry by its time."""
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in stored.items():
            if rows:
                cursor.executemany(
                    f'INSERT INTO "{table}" VALUES ({", ".join(["%s"] * len(rows[0]))})',
                    [[v + later_by if isinstance(v, datetime) else v for v in row] for row in rows],
                )


def _with_new_revisions(result):
    """A copy of the result, in campaigns about which nothing is cached."""
    copies = {}
    copy = deepcopy(result, copies)
    held = [each for each in copies.values() if isinstance(each, Campaign)]
    for campaign in Campaign.objects.all():
        campaign.touch()
        for each in held:
            if each == campaign:
                each.revision = campaign.revision
    return copy
