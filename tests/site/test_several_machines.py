"""Two servers with data folders of their own, on one PostgreSQL behind nginx."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx

from tests.pictures.samples import upload
from tests.site.harness import Site
from tests.site.proxy import Proxy, address_of
from tests.site.test_faults import HALF_ACTIONS
from tests.site.visitor import Visitor
from tests.waiting import wait_until

KEY = {"MEGAZORIA_SECRET_KEY": "the same on every machine, and long enough to be safe"}
WARNING = "Give them all the same MEGAZORIA_SECRET_KEY"
LISTENERS = (
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
)


def second_machine(site):
    return Site(site.folder.with_name("second"), site.database_url, forks=True)


def on_one_server(visitor, server):
    """The same person, sent to this server as the proxy would send them."""
    cookies = "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
    forwarded = {"Host": visitor.base_url.netloc, "X-Forwarded-Proto": "https", "Cookie": cookies}
    return Visitor(f"http://{address_of(server)}", headers=forwarded)


def test_a_table_plays_across_two_and_loses_nothing_when_one_is_killed(postgres, site, tmp_path):
    proxy = Proxy(tmp_path)
    shared = KEY | {"MEGAZORIA_URL": proxy.url}
    with ExitStack() as stack:
        enter = stack.enter_context
        servers = [enter(each.serve(**shared)) for each in (site, second_machine(site))]
        enter(proxy.before(*servers))
        gm, player = enter(proxy.visitor()).sign_in(), enter(proxy.visitor()).sign_in("player")
        board = gm.find_board()
        assert not any(WARNING in server.output for server in servers)

        token = {"X-CSRFToken": gm.cookies["csrftoken"], "Origin": proxy.url}
        sent = gm.post("/campaigns/demo-3d6/pictures/", files={"file": upload()}, headers=token)
        picture = f"{sent.headers['Location']}file"
        copies = [enter(on_one_server(gm, each)).get(picture) for each in servers]
        assert [copy.status_code for copy in copies] == [200, 200]
        assert copies[0].content == copies[1].content

        phones = [enter(on_one_server(player, each)) for each in servers]
        assert [phone.get(picture).status_code for phone in phones] == [404, 404]
        streams = [enter(phone.watch(board)) for phone in phones]
        [acknowledged] = set(map(next, streams))
        for _ in range(4):
            acknowledged = gm.play(board, acknowledged)
            assert list(map(next, streams)) == [acknowledged] * 2

        played = threading.Event()

        def play_on():
            """Send an unanswered action again, as a GM would. A 409 means that it had counted."""
            seq = acknowledged
            for _ in range(20):
                for _attempt in range(3):
                    with suppress(httpx.TransportError):
                        action = "redo" if (seq - acknowledged) % 2 else "undo"
                        if (status := gm.act(board, seq, action).status_code) != 502:
                            break
                assert status in (200, 409)
                seq += 1
                played.set()
            return seq

        playing = enter(ThreadPoolExecutor()).submit(play_on)
        assert played.wait(60)
        servers[0].kill()
        last = playing.result()

        assert gm.seq(board) == last
        assert site.sql(HALF_ACTIONS) == []
        assert last in streams[1]
        assert next(enter(player.watch(board))) == last
        assert gm.get(picture).content == copies[0].content


def test_two_that_start_together_set_the_site_up_once(postgres, new_site):
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        starts = [each.serve("--demo", **KEY) for each in (new_site, second_machine(new_site))]
        servers = list(pool.map(stack.enter_context, starts))
        assert sorted("same password as before" in each.output for each in servers) == [False, True]


def test_a_second_server_warns_of_a_key_of_its_own_and_upgrades_nothing_in_use(postgres, site):
    with site.serve():
        wait_until(lambda: site.sql(LISTENERS))
        with second_machine(site).serve() as second:
            assert WARNING in second.output
        site.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
        assert "Stop every server" in second_machine(site).refuse("serve", "--port=0")
