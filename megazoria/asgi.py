import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "megazoria.settings")
django_app = get_asgi_application()

# These need Django set up.
from combat.live.asgi import Streams  # noqa: E402
from megazoria.hosting.lifespan import lifespan  # noqa: E402
from megazoria.hosting.limits import BodyLimit  # noqa: E402

site = BodyLimit(Streams(django_app))


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await lifespan(receive, send)
    else:
        await site(scope, receive, send)
