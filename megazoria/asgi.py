import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "megazoria.settings")
django.setup()

from characters.web.live.asgi import Streams
from megazoria.hosting.handler import ThreadPoolHandler
from megazoria.hosting.lifespan import lifespan

site = Streams(ThreadPoolHandler())


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await lifespan(receive, send)
    else:
        await site(scope, receive, send)
