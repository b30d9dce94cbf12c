"""Compares a database's applied migrations with this version's."""

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils.translation import gettext as _


class Schema:
    def __init__(self, alias: str = DEFAULT_DB_ALIAS) -> None:
        self._executor = MigrationExecutor(connections[alias])
        self._loader = self._executor.loader
        self._latest = self._loader.graph.leaf_nodes()
        self._applied = set(self._loader.applied_migrations)

    @property
    def holds_a_site(self) -> bool:
        return any(app == "characters" for app, _name in self._applied)

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._latest))

    def refuse_if_ahead(self) -> None:
        """Raise CommandError if a later version of the program has migrated it."""
        squashes = self._loader.replacements.values()
        replaced = {key for squash in squashes for key in squash.replaces}
        if self._applied - set(self._loader.disk_migrations) - replaced:
            raise CommandError(_("This data is from a newer version of Megazoria. Upgrade first."))

    def models(self) -> list[type[Model]]:
        """The models as of this database's migrations, which may be older than the code's."""
        nodes = sorted(self._applied.intersection(self._loader.graph.nodes))
        state = self._loader.graph.make_state(nodes, real_apps=self._loader.unmigrated_apps)
        models = state.apps.get_models(include_auto_created=True)
        return [model for model in models if not model._meta.proxy]

    def build_like(self, other: "Schema") -> None:
        """Apply to this empty database the migrations that the other has applied."""
        plan = [
            (migration, backwards)
            for migration, backwards in self._executor.migration_plan(self._latest)
            if (migration.app_label, migration.name) in other._applied
        ]
        self._executor.migrate(self._latest, plan)
