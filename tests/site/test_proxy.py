"""The hosting page's own nginx configuration, with real HTTPS on loopback."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.programs import free_port, require
from tests.site.harness import POSTGRES, ROOT
from tests.site.visitor import Visitor
from tests.waiting import wait_until

CERTIFICATE = (
    "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    " -out games.example.org.crt -keyout games.example.org.key"
)


@contextmanager
def nginx(folder, port, plain_port, upstream):
    subprocess.run([require("openssl"), *CERTIFICATE.split()], cwd=folder, capture_output=True)
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    documented = (
        re.search(r"```nginx\n(.*?)```", page, re.DOTALL)[1]
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("listen 80", f"listen 127.0.0.1:{plain_port}")
        .replace("http://127.0.0.1:8000", upstream)
        .replace("/etc/ssl", str(folder))
        .replace("/var/log/nginx", str(folder))
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {scratch}\n{documented} }}"
    )
    command = [require("nginx", "/usr/sbin"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    checked = subprocess.run([*command, "-t", "-q"], capture_output=True, text=True)
    assert (checked.returncode, checked.stderr) == (0, "")
    with subprocess.Popen(command) as process:
        try:
            yield ssl.create_default_context(cafile=folder / "games.example.org.crt")
        finally:
            process.terminate()


def is_up(visitor):
    with suppress(httpx.ConnectError):
        return visitor.get("/healthz").is_success


def test_a_fight_is_played_and_watched_through_https(site, tmp_path):
    port = free_port()
    plain_port = next(each for each in iter(free_port, None) if each != port)
    url = site.env["MEGAZORIA_URL"] = f"https://127.0.0.1:{port}"
    assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING")

    with site.serve("--workers", 2 if POSTGRES else 1) as server:
        upstream = "http://" + re.search(r"listens on (\S+)", server.output)[1]
        with nginx(tmp_path, port, plain_port, upstream) as trust, Visitor(url, verify=trust) as gm:
            wait_until(lambda: is_up(gm))
            board = gm.sign_in().find_board()
            assert all(cookie.secure for cookie in gm.cookies.jar)
            assert "max-age" in gm.get(board).headers["Strict-Transport-Security"]

            with gm.watch(board) as updates:
                assert gm.play(board, gm.seq(board)) in updates

            moved = gm.get(f"http://127.0.0.1:{plain_port}/screen/very-secret/?a=1")
            assert moved.headers["Location"] == "https://127.0.0.1/screen/very-secret/?a=1"

            gm.get("/join/very-secret/?next=/screen/very-secret/")
            log = tmp_path / "megazoria.log"
            wait_until(lambda: "/join/***" in log.read_text())
            assert "very-secret" not in log.read_text()

        with Visitor(upstream) as direct:
            assert direct.get("/healthz").status_code == 200
            assert direct.get("/accounts/login/").headers["Location"].startswith("https://")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="Needs IPv6.")
def test_a_local_proxy_is_believed_by_a_server_on_every_interface_with_an_accented_name(site):
    name = "xn--espaa-rta.test"
    forwarded = {"Host": name, "X-Forwarded-Proto": "https"}
    with (
        site.serve("--host", "::", MEGAZORIA_URL="https://españa.test") as server,
        Visitor(server.url) as proxy,
    ):
        assert f"https://{name}/" in server.output
        assert proxy.get("/accounts/login/", headers=forwarded).status_code == 200
        assert proxy.get("/accounts/login/", headers={"Host": name}).status_code == 301
