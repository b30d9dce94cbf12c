"""Full addresses and QR codes for links that will be opened on someone else's device."""

from dataclasses import dataclass

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class SharedLink:
    url: str
    # True when it leads only to the GM's own machine.
    local_only: bool = False

    def qr_code(self) -> SafeString:
        return mark_safe(segno.make(self.url).svg_inline(omitsize=True, light="#fff"))


def shared_link(request: HttpRequest, path: str) -> SharedLink:
    if settings.PUBLIC_URL:
        return SharedLink(settings.PUBLIC_URL + path)
    host, port = split_domain_port(request.get_host())
    if host in LOOPBACK and settings.LAN_ADDRESSES:
        return SharedLink(f"http://{settings.LAN_ADDRESSES[0]}:{port or 80}{path}")
    return SharedLink(request.build_absolute_uri(path), local_only=host in LOOPBACK)
