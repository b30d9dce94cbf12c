// The page on which a fight is prepared.

// A live page drops a press while another is on its way, but + pressed three times means three.
const waiting = [];
let posting = false;

function pressNext() {
  while (!posting && waiting.length) document.getElementById(waiting.shift())?.click();
}

function queue(event) {
  const button = event.target.closest("[data-repeats]");
  if (!button || !event.isTrusted) return;
  event.stopPropagation();
  waiting.push(button.id);
  pressNext();
}

function notePost({ detail: { requestConfig, xhr } }) {
  if (requestConfig.verb !== "post") return;
  posting = true;
  xhr.addEventListener("loadend", () => {
    posting = false;
    if (xhr.status !== 200) waiting.length = 0;
    pressNext();
  });
}

// The foes that are being looked for would never join.
function askBeforeBeginning(event) {
  const question = event.target.dataset.whileSearching;
  const searching = document.querySelector("#aims > :is([aria-busy], .htmx-request), #judgement [id^=changes-][hidden]");
  if (question && searching && !confirm(question)) event.preventDefault();
}

addEventListener("click", queue, true);
document.addEventListener("htmx:confirm", askBeforeBeginning);
document.addEventListener("htmx:beforeSend", notePost);
document.body.addEventListener("live:updated", () => document.getElementById("begun") && location.reload());
