from collections import Counter

from tests.waiting import wait_until


def bytes_transferred(page, url):
    """What Chromium receives on a first visit, with headers and the first live update."""
    sizes, streamed = Counter(), []
    network = page.context.new_cdp_session(page)
    network.on("Network.eventSourceMessageReceived", lambda event: streamed.append(event["data"]))
    network.on(
        "Network.loadingFinished",
        lambda event: sizes.update({event["requestId"]: event["encodedDataLength"]}),
    )
    network.send("Network.enable")
    page.goto(url)
    wait_until(lambda: page.wait_for_timeout(200) or streamed)
    return sizes.total() + len("".join(streamed).replace("\n", "\ndata: ").encode())
