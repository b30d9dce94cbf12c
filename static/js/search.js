// The / key, and the masthead's link, open the campaign's search over the present page.

const link = document.querySelector("a[data-search]");
let dialog;

function build() {
  dialog = document.createElement("dialog");
  dialog.className = "finder";
  dialog.innerHTML = `<form method="dialog"><button class="plain dismiss">✕</button></form>
    <form role="search"><input type="search" name="q" autocomplete="off" autofocus
      hx-trigger="input delay:150ms" hx-target="next div" hx-sync="this:replace"></form>
    <div aria-live="polite"></div>`;
  const field = dialog.querySelector("input");
  dialog.ariaLabel = field.ariaLabel = field.placeholder = link.dataset.search;
  dialog.querySelector("button").ariaLabel = link.dataset.close;
  field.form.action = link.href;
  field.setAttribute("hx-get", link.pathname);
  dialog.addEventListener("keydown", move);
  // A link to another part of this page loads nothing, so the dialog would stay over it.
  dialog.addEventListener("click", ({ target }) => target.closest("a") && dialog.close());
  document.body.append(dialog);
  htmx.process(dialog);
}

function move(event) {
  if (event.key === "Escape") dialog.close();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...dialog.querySelectorAll("input, a")];
  stops[stops.indexOf(event.target) + step]?.focus();
}

function open(event) {
  event.preventDefault();
  if (!dialog && !document.querySelector("[data-query]")) build();
  dialog?.showModal();
  const field = dialog?.querySelector("input") ?? document.querySelector("[data-query]");
  field.focus();
  field.select();
}

if (link) {
  link.addEventListener("click", (event) => event.ctrlKey || event.metaKey || open(event));
  document.addEventListener("keydown", (event) => {
    const busy = "textarea, select, input:not([type=radio], [type=checkbox]), dialog *";
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches(busy)) return;
    if (localStorage.keysOff !== "true") open(event);
  });
}
