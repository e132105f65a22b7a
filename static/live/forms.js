// Making jobs of the forms on Play.

/** `control` is the button that was tapped, or the field or row that has changed. */
function jobFor(form, kind, url, control) {
  let values = [...new FormData(form)];
  if (control?.matches("button[name]")) values.push([control.name, control.value]);
  if (kind === "tap") {
    // Taps can be alike, and must not pass for one that was sent twice.
    values.push(["tap", String(Math.random())]);
    // While taps are on their way, the passes on show are not yet the server's.
    const outdated = [...form.querySelectorAll("[data-counted] input")].filter((each) => !control.contains(each));
    if (hasPending("tap")) values = values.filter(([name]) => !outdated.some((each) => each.name === name));
  }
  const card = control?.matches(".card") && control.value;
  const passer = control?.name === "passer" && control.value;
  return { kind, url, values, card, passer, isInTally: form.id === "entry", turn: page().dataset.turn };
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  const kind = button?.dataset.send ?? form.dataset.send;
  if (!kind) return;
  event.preventDefault();
  if (hasPending("save", "act")) return;
  if (kind === "save") return saveRound(form);
  const isPaused = "paused" in root.dataset || root.dataset.link === "lost";
  if (isPaused && button?.name !== "passer") return mention(toast.dataset.paused);
  if (kind === "retry") return sendAgain(form, button);
  // The taps on their way may make it possible, so only an idle page can say that it isn't.
  if (button?.ariaDisabled === "true" && !hasPending("tap")) return;
  const job = jobFor(form, kind, button?.getAttribute("formaction") ?? form.getAttribute("action"), button);
  if (job.card && job.card === queue.at(-1)?.card) return;
  const aimedAt = takePageAimedAt();
  if (kind === "act" && aimedAt && aimedAt.undo !== undoOnOffer()) return mention(toast.dataset.changed);
  if (kind === "tap" && !hasPending("tap")) job.seen = aimedAt?.version;
  if (job.isInTally) {
    dropPreview();
  } else if (button?.name === "winner") {
    for (const box of form.querySelectorAll(":checked:enabled")) box.checked = false;
    entered.forget("[name=cards]");
    memory.write();
    form.dispatchEvent(new Event("change", { bubbles: true }));
  }
  send(job);
  if (isPaused) showPasses();
});

// The bid and the passes live on the server, so a change to either is a tap.
document.addEventListener("change", ({ target }) => {
  const url = target.closest("[data-stored]") ? target.form.dataset.bid : target.closest("[data-counted]")?.dataset.counted;
  if (url) send(jobFor(target.form, "tap", url, target));
});
