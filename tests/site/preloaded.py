"""Importing this loads all that is alike in every site: code, translations and templates.

It opens no database. Each fork of the process then reads its own settings, in `run`.
"""

import gc
import os
import runpy
import sys
from importlib import import_module
from tempfile import TemporaryDirectory
from unittest.mock import patch
from uuid import uuid4

import django
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core import checks
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.utils import translation
from django.utils.module_loading import import_string

SETTINGS = "megazoria.settings"
MODULES = """
    megazoria.cli megazoria.management.commands.serve megazoria.hosting.lifespan
    django.core.management.commands.migrate django.db.backends.postgresql.base
    uvicorn.lifespan.on uvicorn.protocols.http.auto uvloop numpy openpyxl pytest tests.table
"""


def _load():
    django.setup()
    from combat.board import fragments
    from combat.systems import SYSTEMS

    for name in MODULES.split():
        import_module(name)
    for name in settings.MIDDLEWARE:
        import_string(name)
    MigrationLoader(None)
    with translation.override("en"):
        checks.run_checks()
        for file in (folder := settings.ASSETS_DIR / "templates").rglob("*.html"):
            get_template(file.relative_to(folder).as_posix())
        for system in SYSTEMS.values():
            fragments._environment(system, "en")


def run(argv, env, cwd, log):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    output = os.open(log, os.O_WRONLY)
    for stream in sys.stdout, sys.stderr:
        os.dup2(output, stream.fileno())
    # A server hands its input on to its workers, who don't inherit the one that a fork is given.
    sys.stdin = None
    sys.argv = argv
    for name, value in runpy.run_path(sys.modules[SETTINGS].__file__).items():
        if name.isupper():
            setattr(settings, name, value)
    connections.settings = connections.configure_settings(settings.DATABASES)
    del connections["default"]
    import_module("characters.web.live.postgres").THIS_PROCESS = uuid4().hex
    gc.set_threshold(20_000, 20, 100)
    # Or each sign-in would take half a second.
    PBKDF2PasswordHasher.iterations = 1000
    runpy.run_path(argv[0], run_name="__main__")


gc.disable()
with TemporaryDirectory() as data_dir, patch.dict(os.environ):
    os.environ.update(DJANGO_SETTINGS_MODULE=SETTINGS, MEGAZORIA_DATA_DIR=data_dir, DATABASE_URL="")
    _load()
gc.freeze()
