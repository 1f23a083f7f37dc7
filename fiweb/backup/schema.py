"""Which tables a site has. Its migrations say, so one that is behind the code is read too."""

from collections.abc import Iterable
from functools import cached_property

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model


class Schema:
    """The tables as they are after `migrations`, which are named "app.name"."""

    def __init__(self, migrations: Iterable[str]) -> None:
        self.migrations = sorted(set(migrations))
        self._loader = MigrationLoader(None)
        known = {".".join(node): node for node in self._loader.graph.nodes}
        self._nodes = [known[name] for name in self.migrations if name in known]
        squashed = {
            ".".join(node)
            for squash in self._loader.replacements.values()
            for node in squash.replaces
        }
        self.unknown = sorted(set(self.migrations) - set(known) - squashed)
        self.is_current = len(self._nodes) == len(known)

    @classmethod
    def of_database(cls) -> "Schema":
        return cls(applied_migrations())

    @cached_property
    def tables(self) -> dict[str, type[Model]]:
        """By name. Those behind many-to-many fields are among them."""
        if not self._nodes:
            return {}
        models = self._loader.project_state(self._nodes).apps.get_models(include_auto_created=True)
        stored = (model for model in models if model._meta.managed and not model._meta.proxy)
        return dict(sorted(((model._meta.db_table, model) for model in stored), key=lambda t: t[0]))

    def create(self) -> None:
        """Migrate an empty database up to here."""
        executor = MigrationExecutor(connection)
        wanted = set(self._nodes)
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in everything if (step[0].app_label, step[0].name) in wanted]
        executor.migrate(self._nodes, plan)


def applied_migrations() -> list[str]:
    return sorted(map(".".join, MigrationRecorder(connection).applied_migrations()))


def stored_fields(model: type[Model]) -> dict[str, Field]:
    """By column, without those that the database computes."""
    fields = model._meta.local_concrete_fields
    return {field.column: field for field in fields if not field.generated}
