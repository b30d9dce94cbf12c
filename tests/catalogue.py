"""Keeps the Spanish catalogue in step with the code. `make messages` runs this to update it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polib

ROOT = Path(__file__).parent.parent
CATALOGUE = Path("megazoria/locale/es/LC_MESSAGES/django.po")
SOURCES = ("megazoria", "combat", "characters", "templates")


def as_tags(jinja):
    """Django finds `_("…")` anywhere in a tag of one line, but in `{{ … }}` only at the start."""

    def tag(found):
        return f"{{% tag {' '.join(found[0][2:-2].split())} %}}"

    return re.sub(r"\{\{.*?\}\}|\{%.*?%\}", tag, jinja, flags=re.DOTALL)


def extracted():
    """The catalogue as gettext would update it. It works on a copy, so nothing here changes."""
    with TemporaryDirectory() as folder:
        for name in SOURCES:
            shutil.copytree(ROOT / name, Path(folder, name), ignore=shutil.ignore_patterns("*.pyc"))
        for template in Path(folder).rglob("*.jinja"):
            template.write_text(as_tags(template.read_text(encoding="utf-8")), encoding="utf-8")
        command = "makemessages --locale es --add-location file --no-obsolete --verbosity 0"
        subprocess.run(
            [
                sys.executable,
                "-m",
                "django",
                *command.split(),
                "--extension=html,txt,py,md,svg,jinja",
            ],
            cwd=folder,
            env={
                **os.environ,
                "DJANGO_SETTINGS_MODULE": "megazoria.settings",
                "MEGAZORIA_DATA_DIR": str(Path(folder, "data")),
            },
            check=True,
        )
        return polib.pofile(Path(folder, CATALOGUE).read_text(encoding="utf-8"), wrapwidth=100)


def unfinished(catalogue):
    return [entry.msgid for entry in catalogue if not entry.translated()]


if __name__ == "__main__":
    catalogue = extracted()
    catalogue.metadata.pop("POT-Creation-Date", None)
    catalogue.save(ROOT / CATALOGUE)
    for text in unfinished(catalogue):
        print(f"To translate: {text}")
