"""The addresses that the server answers at."""

import os
import socket
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings

from megazoria.hosting.environment import ascii_host

LOOPBACK = ("localhost", "127.0.0.1", "::1")
EVERY_INTERFACE = ("0.0.0.0", "::")
# Interfaces of containers, virtual machines and tunnels, which a phone seldom reaches.
VIRTUAL = ("docker", "br-", "veth", "vir", "vm", "vbox", "hyper-v", "tun", "tap", "utun", "wg")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the home network first."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL)
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = IPv4Address(text)
            if not (address.is_loopback or address.is_link_local):
                ranks[text] = (virtual, not address.is_private, not text.startswith("192.168."))
    return sorted(ranks, key=ranks.__getitem__)


def addresses_beyond_localhost(host: str) -> list[str]:
    """What other devices would type to reach a server that listens on `host`."""
    if host in EVERY_INTERFACE:
        return lan_addresses()
    return [] if host in LOOPBACK else [in_url(host)]


def allow_hosts(addresses: list[str]) -> None:
    """Accept requests for these hosts, here and in the workers that this process starts."""
    settings.LAN_ADDRESSES = list(dict.fromkeys(settings.LAN_ADDRESSES + addresses))
    settings.ALLOWED_HOSTS = settings.ALLOWED_HOSTS + addresses
    os.environ["MEGAZORIA_LAN_ADDRESSES"] = ",".join(settings.LAN_ADDRESSES)


def in_url(host: str) -> str:
    """The host as it is written in a URL."""
    return f"[{host}]" if ":" in host else ascii_host(host)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server(
        (host, port), family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
    )
    # Connections inherit this. Without it a reply's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
