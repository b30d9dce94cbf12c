// One server-sent event stream per page, which notices when it has silently died.

const SILENCE_MS = 40_000;
const RETRY_MS = 2_000;

/** `always` keeps it open in a hidden tab; otherwise it gives its connection back to the browser. */
export function follow(url, { always, onOpening, onPage, onShown, onConnection, onShutOut }) {
  let source, timer;

  function close() {
    source?.close();
    clearTimeout(timer);
  }

  function heard() {
    onConnection(true);
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function lost() {
    close();
    onConnection(false);
    timer = setTimeout(open, RETRY_MS);
  }

  function open() {
    close();
    if (document.hidden && !always) return;
    timer = setTimeout(lost, SILENCE_MS / 4);
    onOpening();
    source = new EventSource(url);
    let shown = "";
    source.addEventListener("shown", ({ data }) => (shown = data));
    source.addEventListener("ping", heard);
    source.addEventListener("page", ({ data }) => {
      heard();
      onPage(data);
      onShown(shown);
      shown = "";
    });
    source.addEventListener("end", () => {
      close();
      onShutOut();
    });
    source.addEventListener("error", () => {
      const refused = source.readyState === EventSource.CLOSED;
      lost();
      if (refused) leaveIfShutOut();
    });
  }

  async function leaveIfShutOut() {
    const answer = await fetch(url, { method: "HEAD", redirect: "manual" }).catch(() => null);
    if (answer?.type === "opaqueredirect" || answer?.status === 404) onShutOut();
  }

  addEventListener("offline", lost);
  addEventListener("online", open);
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  document.addEventListener("visibilitychange", open);
  open();
}
