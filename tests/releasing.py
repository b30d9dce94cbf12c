"""Records what this version stores and offers, for every later one to be tested against.

Run `python -m tests.releasing` once, at a release's commit, after raising the version.
"""

import json
import re
import shutil
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rules.defaults import defaults
from tests.site.harness import ROOT, Site

EXAMPLE = re.compile(r"```python\n(.*?)```.*?```text\n(.*?)```", re.S)
PLAY = """
from pathlib import Path
from tests.archives.releases import play_the_demos
play_the_demos(Path({!r}))
"""


def write_fixtures(site, folder):
    site.run("migrate")
    site.python(PLAY.format(str(folder)))
    site.run("backup", folder / "backup.zip")
    for slug in json.loads((folder / "outlines.json").read_bytes()):
        site.run("export_campaign", slug, folder / f"{slug}.megazoria")
        for table, ending in ("characters", "xlsx"), ("armours", "csv"):
            site.run("export_table", slug, table, folder / f"{slug}.{table}.{ending}")
    (folder / "defaults.json").write_text(json.dumps(defaults()) + "\n", encoding="utf-8")


def record(version):
    fixtures = ROOT / "tests" / "fixtures" / version
    if fixtures.exists():
        sys.exit(f"Version {version} is already recorded, and must stay as it is.")
    with TemporaryDirectory() as data, TemporaryDirectory() as written:
        write_fixtures(Site(Path(data, "site")), Path(written))
        shutil.copytree(written, fixtures)
    manual = "".join(page.read_text("utf-8") for page in sorted(ROOT.glob("docs/*.md")))
    examples = "\n\n".join(found[0] for found in EXAMPLE.finditer(manual))
    (ROOT / "tests" / "interface" / "examples" / f"{version}.md").write_text(examples, "utf-8")


if __name__ == "__main__":
    record(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"])
