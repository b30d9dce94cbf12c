"""Live updates when a viewer, a process or the database misbehaves."""

import socket
from contextlib import ExitStack

import httpx

from tests.postgres import cluster
from tests.site.harness import Site, temporary_site
from tests.site.visitor import Visitor
from tests.waiting import wait_until


def test_a_viewer_who_stops_reading_delays_nobody_and_is_owed_only_the_newest_board(site):
    # Boards of half a megabyte soon fill the system's buffers.
    site.sql(f"UPDATE combat_encounter SET name = '{'x' * 500_000}'")
    actions = 60
    small_window = httpx.HTTPTransport(
        socket_options=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)]
    )
    with site.serve() as server, Visitor(server.url) as gm:
        board = gm.sign_in().find_board()
        with (
            Visitor(server.url, cookies=dict(gm.cookies), transport=small_window) as sleeper,
            sleeper.watch(board) as stalled,
            gm.watch(board) as attentive,
        ):
            seq = next(attentive)
            for _ in range(actions):
                seq = gm.play(board, seq)
                assert next(attentive) == seq
            backlog = next(count for count, shown in enumerate(stalled) if shown == seq)
    assert backlog < actions / 2


def test_updates_cross_processes_and_outlive_a_database_restart(postgres, tmp_path):
    with ExitStack() as stack:
        database = stack.enter_context(cluster())
        site = stack.enter_context(temporary_site(tmp_path / "one", database.url))
        # Two servers stand for two workers, since a client can't choose its worker.
        one = stack.enter_context(site.serve("--demo"))
        other = stack.enter_context(Site(tmp_path / "other", site.database_url, forks=True).serve())
        gm = stack.enter_context(Visitor(one.url)).sign_in()
        viewer = stack.enter_context(Visitor(other.url)).sign_in("player")
        board = gm.find_board()
        updates = stack.enter_context(viewer.watch(board))
        seq = gm.play(board, next(updates))
        assert next(updates) == seq

        database.stop()
        try:
            assert gm.get("/healthz").status_code == 503
            assert gm.act(board, seq).is_server_error
        finally:
            database.start()

        # At once, so that the other process may well not be listening yet.
        seq = gm.play(board, seq)
        assert next(updates) == seq
        listeners = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
        wait_until(lambda: len(site.sql(listeners)) == 2)
        seq = gm.play(board, seq)
        assert next(updates) == seq
