"""What the site offers to programs, one fact a line.

`python -m tests.released.surface` prints it. A release keeps that in its folder as `surface.txt`.
"""

import inspect
import os
import re
from pathlib import Path

import django

ROOT = Path(__file__).parents[2]
OWN = ("accounts", "clubs", "common", "config", "frontend", "games", "tournaments")


def surface():
    parts = (api, pages, commands, variables, tasks, metrics, columns, setting_paths)
    return sorted({line for part in parts for line in part()})


def api():
    from django.test import Client

    document = Client(HTTP_HOST="localhost").get("/api/v1/schema/").json()
    schemas = document["components"]["schemas"]
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            yield f"route {route} is {operation['operationId']}"
            for parameter in operation.get("parameters", []):
                yield f"route {route} takes {parameter['in']} {parameter['name']}"
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield f"route {route} takes {_type_of(body['schema'])}"
                for name in schemas[_type_of(body["schema"])].get("required", []):
                    yield f"required {route} {name}"
            for status, answer in operation["responses"].items():
                bodies = [_type_of(one["schema"]) for one in answer.get("content", {}).values()]
                yield f"route {route} answers {status} {' '.join(bodies)}".strip()
    for name, schema in schemas.items():
        for key, field in schema.get("properties", {}).items():
            null = " or null" if field.get("nullable") else ""
            yield f"field {name}.{key}: {_type_of(field)}{null}"
            yield from (f"choice {name}.{key}: {choice}" for choice in field.get("enum", []))


def _type_of(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "allOf" in schema:
        return _type_of(schema["allOf"][0])
    if schema.get("type") == "array":
        return f"list of {_type_of(schema['items'])}"
    return schema.get("type", "anything")


def pages(patterns=None, prefix=""):
    from django.urls import get_resolver

    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        address = f"{prefix}{pattern.pattern}"
        if hasattr(pattern, "url_patterns"):
            yield from pages(pattern.url_patterns, address)
        elif not address.startswith("api/v1/"):
            yield f"page /{address}"


def commands():
    from django.core.management import get_commands, load_command_class

    from config.cli import main

    for name, command in main.commands.items():
        yield f"command {name}"
        yield from (f"command {name} {flag}" for one in command.params for flag in one.opts)
    for name, app in get_commands().items():
        if app.startswith(OWN):
            usage = load_command_class(app, name).create_parser("manage", name).format_usage()
            yield from (f"command manage {name} {flag}" for flag in re.findall(r"--[\w-]+", usage))


def variables():
    for source in (ROOT / "config").rglob("*.py"):
        names = re.findall(r"""["'](RAVSPEL_[A-Z_]+|[A-Z]+_URL)["']""", source.read_text())
        yield from (f"variable {name}" for name in names)


def tasks():
    from config.celery import app

    app.loader.import_default_modules()
    for name, task in app.tasks.items():
        if task.__module__.startswith(OWN):
            yield f"task {name}({', '.join(inspect.signature(task.run).parameters)})"
    yield from (f"queue {queue.name}" for queue in app.conf.task_queues)


def metrics():
    for package in OWN:
        for source in (ROOT / package).rglob("*.py"):
            names = re.findall(r'(?:Gauge|Histogram)\w*\(\s*"(ravspel_\w+)"', source.read_text())
            yield from (f"metric {name}" for name in names)


def columns():
    from django.apps import apps

    for model in apps.get_models():
        if model.__module__.startswith(OWN):
            for field in model._meta.concrete_fields:
                yield f"column {model._meta.label}.{field.name}"


def setting_paths():
    from config import settings

    values = repr([value for name, value in vars(settings).items() if name.isupper()])
    for path in re.findall(rf"'((?:{'|'.join(OWN)})\.[\w.]+)'", values):
        yield f"path {path}"


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print("\n".join(surface()))
