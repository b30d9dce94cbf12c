"""The last commit, installed as a stranger would. Slow, so `make test-install` runs it apart."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from megazoria.demo import CAMPAIGNS
from tests.programs import require
from tests.site.harness import PASSWORD, ROOT, Site
from tests.site.visitor import Visitor


def run(*command):
    subprocess.run([str(part) for part in command], check=True)


def wheel(folder):
    """Built from a clone and through a source archive, so no stray file here can help it."""
    run("git", "clone", "--quiet", ROOT, folder / "clone")
    run(sys.executable, "-m", "build", "--outdir", folder, folder / "clone")
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of one commit, since pip's partial clone of a shallow checkout never ends."""
    git = "git", "-C", folder / "repository"
    run("git", "clone", "--quiet", ROOT, folder / "repository")
    shutil.move(folder / "repository" / ".git", folder / "history")
    run(*git, "init", "--quiet")
    run(*git, "add", "--all", "--force")
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Copy")
    return f"git+{(folder / 'repository').as_uri()}"


def check_page(visitor, path):
    html = visitor.get(path).raise_for_status().text
    assets = re.findall(r'"(/static/[^"]+)"', html)
    assert any(".css" in asset for asset in assets)
    for asset in assets:
        assert visitor.get(asset).raise_for_status().content
    return html


def check_what_is_built(visitor):
    """The type, the icons and their licences aren't in git, so only the build can bring them."""

    def get(name):
        return visitor.get(f"/static/{name}").raise_for_status()

    fonts = re.findall(r'url\("\.\./(.+?)"\)', get("css/theme.css").text)
    assert {get(font).content[:4] for font in fonts} == {b"wOF2"}
    assert ".icon-dices" in get("built/icons.css").text
    assert get("built/mark-192.png").content.startswith(b"\x89PNG")
    assert "SIL OPEN FONT LICENSE" in get("built/licences.txt").text.upper()


def newest_python():
    return require(os.environ.get("NEWEST_PYTHON", "python3.14"))


@pytest.mark.parametrize(
    ("source", "python"),
    [(wheel, newest_python), (git_url, lambda: sys.executable)],
    ids=["wheel on the newest Python", "git URL"],
)
def test_an_installed_copy_plays_a_fight_with_styles_admin_and_spanish(source, python, tmp_path):
    environment = tmp_path / "env"
    run(python(), "-m", "venv", environment)
    scripts = sysconfig.get_path("scripts", "venv", {"base": environment})
    pip = [shutil.which("pip", path=scripts), "--quiet", "--disable-pip-version-check"]
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", source(tmp_path))
    site = Site(tmp_path / "data", command=[shutil.which("megazoria", path=scripts)])

    with (
        site.serve("--demo") as server,
        Visitor(server.url, headers={"Accept-Language": "es"}) as gm,
    ):
        check_what_is_built(gm)
        gm.sign_in()
        for slug in CAMPAIGNS:
            board = gm.find_board(slug)
            assert "Deshacer" in check_page(gm, board)
            seq = gm.seq(board)
            with gm.watch(board) as updates:
                for _ in range(10):
                    seq = gm.play(board, seq)
                assert seq in updates
        check_page(gm, "/gm/")
        link = re.search(r"/setup/\S+", server.output)[0]
        gm.submit(link, username="ana", password1=PASSWORD, password2=PASSWORD)
        check_page(gm, "/admin/")
        assert "Traceback" not in server.output
    site.run("backup", "backup.zip")
