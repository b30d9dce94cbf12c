// A link to a topic unfolds it, and so does printing.
const unfoldTarget = () => document.querySelector("details:target")?.setAttribute("open", "");

addEventListener("hashchange", unfoldTarget);
addEventListener("load", unfoldTarget);
addEventListener("beforeprint", () => document.querySelectorAll(".topics details").forEach((topic) => (topic.open = true)));
