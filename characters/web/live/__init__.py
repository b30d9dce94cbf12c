"""Pages that update themselves, through server-sent events that carry rendered HTML.

An ordinary view authorises the viewer and calls `stream`. It then finishes, giving back its thread
and its database connection, and `asgi.Streams` keeps the response open from the event loop.
"""
