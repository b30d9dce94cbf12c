"""The site behind a proxy."""

import socket

import pytest

from tests.site.harness import POSTGRES
from tests.site.proxy import Proxy, address_of
from tests.site.visitor import Visitor
from tests.waiting import wait_until


def test_a_fight_is_played_and_watched_through_https(site, tmp_path):
    proxy = Proxy(tmp_path)
    site.env["MEGAZORIA_URL"] = proxy.url
    assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING")

    with site.serve("--workers", 2 if POSTGRES else 1) as server:
        with proxy.before(server), proxy.visitor() as gm:
            board = gm.sign_in().find_board()
            assert all(cookie.secure for cookie in gm.cookies.jar)
            assert "max-age" in gm.get(board).headers["Strict-Transport-Security"]

            with gm.watch(board) as updates:
                assert gm.play(board, gm.seq(board)) in updates

            moved = gm.get(f"http://127.0.0.1:{proxy.plain_port}/screen/very-secret/?a=1")
            assert moved.headers["Location"] == "https://127.0.0.1/screen/very-secret/?a=1"

            gm.get("/join/very-secret/?next=/screen/very-secret/")
            log = tmp_path / "megazoria.log"
            wait_until(lambda: "/join/***" in log.read_text())
            assert "very-secret" not in log.read_text()

        with Visitor(f"http://{address_of(server)}") as direct:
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
