"""What goes wrong in real life, done to a real server."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import pytest

from megazoria.demo import CAMPAIGNS
from tests.site.harness import POSTGRES
from tests.site.visitor import Visitor
from tests.soaking import length

# Encounters whose entries don't run without a gap up to the number that the encounter records.
HALF_ACTIONS = """
    SELECT encounter.id FROM combat_encounter encounter
    JOIN combat_entry entry ON entry.encounter_id = encounter.id
    GROUP BY encounter.id, encounter.seq
    HAVING max(entry.seq) <> encounter.seq OR count(*) <> max(entry.seq) - min(entry.seq) + 1
"""
ENTRIES = "SELECT count(*) FROM combat_entry"


def test_sixteen_clients_posting_the_same_action_make_one_entry(site):
    with site.serve("--workers", 2 if POSTGRES else 1) as server, ExitStack() as stack:
        gm = stack.enter_context(Visitor(server.url)).sign_in()
        clients = [stack.enter_context(gm.elsewhere()) for _ in range(16)]
        pool = stack.enter_context(ThreadPoolExecutor(len(clients)))
        together = threading.Barrier(len(clients))

        def post(client, board, seq, action):
            together.wait()
            return client.act(board, seq, action).status_code

        for board in map(gm.find_board, CAMPAIGNS):
            for action in ("auto", "undo", "auto"):
                seq, [(before,)] = gm.seq(board), site.sql(ENTRIES)
                posts = [pool.submit(post, client, board, seq, action) for client in clients]
                assert sorted(post.result() for post in posts) == [200] + [409] * 15
                assert site.sql(ENTRIES) == [(before + 1,)]


@pytest.mark.soak
def test_a_server_killed_many_times_in_mid_play_loses_nothing_acknowledged(site):
    with site.serve() as server, Visitor(server.url) as gm:
        boards = list(map(gm.sign_in().find_board, CAMPAIGNS))
        acknowledged = {board: gm.seq(board) for board in boards}

    def play_until_killed(url, board, warmed_up):
        with gm.elsewhere(url) as player, suppress(httpx.TransportError):
            for _ in range(1000):
                acknowledged[board] = player.play(board, acknowledged[board])
                warmed_up.set()

    def check_and_catch_up(url):
        assert site.sql(HALF_ACTIONS) == []
        with gm.elsewhere(url) as reader:
            for board in boards:
                seq = reader.seq(board)
                # One more is an action that was saved just before its reply was lost.
                assert seq - acknowledged[board] in (0, 1)
                acknowledged[board] = seq

    delays = random.Random(0)
    # SQLite recovers from a kill inside this process. PostgreSQL only loses a connection.
    for _ in range(length(2, 5 if POSTGRES else 20)):
        with ThreadPoolExecutor() as pool, site.serve() as server:
            check_and_catch_up(server.url)
            warmed_up = threading.Event()
            players = [pool.submit(play_until_killed, server.url, b, warmed_up) for b in boards]
            assert warmed_up.wait(60)
            time.sleep(delays.uniform(0, 0.1))
        for player in players:
            player.result()
    with site.serve() as server:
        check_and_catch_up(server.url)


def test_a_failed_write_tells_the_gm_and_changes_nothing(site):
    if POSTGRES:
        fail = (
            "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS"
            " $$ BEGIN RAISE EXCEPTION USING ERRCODE = 'disk_full'; END $$;"
            "CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON combat_entry INITIALLY DEFERRED"
            " FOR EACH ROW EXECUTE FUNCTION fail()"
        )
    else:
        fail = "CREATE TRIGGER fail AFTER INSERT ON combat_entry BEGIN SELECT missing(); END"
    with site.serve() as server, Visitor(server.url) as gm:
        board = gm.sign_in().find_board()
        seq, before = gm.seq(board), site.run("dumpdata", "combat", "characters")

        site.sql(fail)
        response = gm.act(board, seq)
        assert response.status_code == 503
        assert "nothing has changed" in response.text
        assert site.run("dumpdata", "combat", "characters") == before
        assert "Traceback" in server.output

        site.sql("DROP FUNCTION fail CASCADE" if POSTGRES else "DROP TRIGGER fail")
        assert gm.seq(board) == seq
        assert gm.play(board, seq) == seq + 1
