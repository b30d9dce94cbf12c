import errno
import os
import secrets
import socket
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils.translation import gettext as _

from megazoria.demo import create_demo
from megazoria.hosting import environment, network, owner, server
from megazoria.hosting.lock import lock_data_folder, starting_in_turn, workers_elsewhere
from megazoria.hosting.scratch import remove_leftovers
from megazoria.hosting.upgrading import upgrade

MAX_WORKERS = 32


def between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be a whole number from {low} to {high}")
        return int(text)

    return number


class Command(BaseCommand):
    help = "Set up whatever is missing, then serve the site. MEGAZORIA_DATA_DIR names its folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument(
            "--port", type=between(0, 65535), default=8000, help="default: 8000; 0 for any free one"
        )
        parser.add_argument("--lan", action="store_true", help="let in phones on this network")
        parser.add_argument(
            "--workers", type=between(1, MAX_WORKERS), default=1, help="processes, on PostgreSQL"
        )
        parser.add_argument("--demo", action="store_true", help="add the demo campaigns, once")

    def handle(
        self, *, host: str | None, port: int, lan: bool, workers: int, demo: bool, **options: Any
    ) -> None:
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        if workers > 1 and connection.vendor == "sqlite":
            # SQLite can't tell one worker of another's writes, so live pages would fall behind.
            self.stderr.write(_("Several workers need PostgreSQL, so this site will use one."))
            workers = 1
        with self.listen(host, port) as listener, lock_data_folder():
            remove_leftovers(settings.DATA_DIR)
            with starting_in_turn():
                upgrade(on_backup=self.announce_backup)
                workers = self.limit_workers(workers)
                demo_notice = self.add_demo() if demo else ""
                self.warn_of_unshared_key()
                network.allow_hosts(network.addresses_beyond_localhost(host))
                self.announce(host, listener.getsockname()[1], lan, demo_notice)
            server.run(listener, workers)

    def listen(self, host: str, port: int) -> socket.socket:
        try:
            return network.listen(host, port)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                message = _(
                    "Port %(port)s is already in use. Stop what is using it, "
                    "or choose another with --port."
                )
            else:
                message = _("Can't listen on %(host)s, port %(port)s: %(reason)s")
            raise CommandError(message % {"host": host, "port": port, "reason": error}) from error

    def limit_workers(self, wanted: int) -> int:
        if wanted == 1 or wanted <= (fit := server.workers_that_fit()):
            return wanted
        message = _(
            "PostgreSQL has too few connections for that many workers, so this server will use "
            "%(fit)s. For each one more, raise its max_connections by %(each)s."
        )
        self.stderr.write(message % {"fit": fit, "each": server.CONNECTIONS_PER_WORKER})
        return fit

    def announce_backup(self, file: Path) -> None:
        self.stdout.write(_("The site is backed up in %(file)s") % {"file": file})

    def warn_of_unshared_key(self) -> None:
        if not environment.chosen_secret_key() and workers_elsewhere():
            self.stderr.write(
                _(
                    "Another server is using this database. Give them all the same "
                    "MEGAZORIA_SECRET_KEY, or people will be signed out as they pass between them."
                )
            )

    def add_demo(self) -> str:
        chosen = os.environ.get("MEGAZORIA_DEMO_PASSWORD")
        password = chosen or secrets.token_hex(6)
        if not create_demo(password):
            return _(
                "Demo: sign in as gm or player, with the same password as before.\n"
                "If it is lost, set another with “megazoria changepassword gm”."
            )
        if chosen:
            return _("Demo: sign in as gm or player, with the password in MEGAZORIA_DEMO_PASSWORD.")
        return _("Demo: sign in as gm or player. Password: %(password)s") % {"password": password}

    def announce(self, host: str, port: int, lan: bool, demo_notice: str) -> None:
        say = self.stdout.write
        here = "127.0.0.1" if host in network.EVERY_INTERFACE else network.in_url(host)
        origin = settings.PUBLIC_URL or f"http://{here}:{port}"
        say(_("Megazoria is running at %(url)s") % {"url": f"{origin}/"}, self.style.SUCCESS)
        if settings.PUBLIC_URL:
            say(_("It listens on %(address)s") % {"address": f"{here}:{port}"})
        say(_("Its data is in %(folder)s") % {"folder": settings.DATA_DIR})
        if lan:
            self.announce_lan([f"http://{address}:{port}/" for address in settings.LAN_ADDRESSES])
        if demo_notice:
            say(f"\n{demo_notice}")
        # The demo's accounts own nothing but their campaigns, so a demo site needs an owner too.
        if not owner.owners().exists():
            say("\n" + _("To create the site owner's account, open this one-time link:"))
            say(f"  {origin}{owner.new_link()}")
        say("\n" + _("Press Ctrl-C to stop."))

    def announce_lan(self, urls: list[str]) -> None:
        if not urls:
            self.stderr.write(_("No network was found, so only this computer can connect."))
            return
        self.stdout.write("\n" + _("Phones on this network can open:"))
        for url in urls:
            self.stdout.write(f"  {url}")
        segno.make_qr(urls[0]).terminal(compact=True, border=2)
