"""How a database's tables stand against this version's migrations."""

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor


class Schema:
    def __init__(self, alias: str = DEFAULT_DB_ALIAS) -> None:
        self._executor = MigrationExecutor(connections[alias])
        self._graph = self._executor.loader.graph
        self._applied = set(self._executor.loader.applied_migrations)

    @property
    def is_empty(self) -> bool:
        return not self._applied

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._graph.leaf_nodes()))

    @property
    def is_ahead(self) -> bool:
        """Whether a later version of the program has migrated it."""
        loader = self._executor.loader
        replaced = {key for squash in loader.replacements.values() for key in squash.replaces}
        return bool(self._applied - set(loader.disk_migrations) - replaced)
