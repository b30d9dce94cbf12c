// When a Megazoria round moves on, bring what there is to do back into view.

const currentStage = () => document.getElementById("stages")?.dataset.stage;
let stage = currentStage();

document.body.addEventListener("live:updated", () => {
  if (stage === currentStage()) return;
  stage = currentStage();
  document.getElementById("action")?.scrollTo(0, 0);
  // On a phone the whole page scrolls. A new round leaves it be: the last one is being read.
  if (stage !== "declare") document.getElementById("your-turn")?.scrollIntoView({ block: "nearest" });
});
