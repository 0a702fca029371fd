"""The format of a backup file.

It is gzipped JSON lines: a `Header`, and then for each model a `Section` and its rows, as arrays.
The models are as the header's migrations define them, so a later version can read the file.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from msgspec import Struct

from config.env.data_folder import StartupError

FORMAT = "ravspel-backup/1"


class Header(Struct):
    format: str
    secret_key: str
    made_at: datetime
    migrations: list[tuple[str, str]]


class Section(Struct):
    model: str
    columns: list[str]


def models_at(migrations: Iterable[tuple[str, str]]) -> dict[str, type[Model]]:
    """Return the models as they were after these migrations, by label."""
    loader, nodes = MigrationLoader(connection), list(migrations)
    if unknown := [".".join(node) for node in nodes if node not in loader.graph.nodes]:
        raise StartupError(f"The data is from another version of Rävspel, which has {unknown[0]}.")
    models = loader.project_state(nodes).apps.get_models(include_auto_created=True)
    return {
        model._meta.label_lower: model
        for model in sorted(models, key=lambda model: model._meta.label_lower)
        if not model._meta.proxy
    }


def is_excluded(model: type[Model]) -> bool:
    """Return whether backups skip this model: the servers, and the models that point at them.

    With no server heartbeat in the data, the site restarts every clock after a restore.
    """
    parents = {field.related_model for field in model._meta.concrete_fields}
    return any(
        isinstance(one, type) and one._meta.label_lower == "tables.server"
        for one in (model, *parents)
    )
