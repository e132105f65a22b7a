// Making jobs of the forms on Play, and of a round that is still waiting.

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
  const afterTaps = kind === "save" && hasPending("tap");
  return { kind, url, values, card, afterTaps, isInTally: form.id === "entry", turn: page().dataset.turn };
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  const kind = button?.dataset.send ?? form.dataset.send;
  if (!kind) return;
  event.preventDefault();
  if (hasPending("save", "act")) return;
  if (kind !== "save" && ("paused" in root.dataset || root.dataset.link === "lost")) {
    return say(toast.dataset.paused);
  }
  // The taps on their way may make it possible, so only an idle page can say that it isn't.
  if (button?.ariaDisabled === "true" && !hasPending("tap")) return;
  const job = jobFor(form, kind, button?.getAttribute("formaction") ?? form.getAttribute("action"), button);
  if (job.card && job.card === queue.at(-1)?.card) return;
  const aimedAt = takePageAimedAt();
  if (kind === "act" && aimedAt && aimedAt.undo !== undoOnOffer()) return mention(toast.dataset.changed);
  if (kind === "tap" && !hasPending("tap")) job.seen = aimedAt?.version;
  if (kind === "save") {
    outbox.write(job);
    memory.forget();
    if ("paused" in root.dataset) say(toast.dataset.waiting);
  } else if (job.isInTally) {
    dropPreview();
  } else if (button?.name === "winner") {
    for (const box of form.querySelectorAll(":checked:enabled")) box.checked = false;
    entered.forget("[name=cards]");
    memory.write();
    form.dispatchEvent(new Event("change", { bubbles: true }));
  }
  send(job);
});

// The bid and the passes live on the server, so a change to either is a tap.
document.addEventListener("change", ({ target }) => {
  const url = target.closest("[data-stored]") ? target.form.dataset.bid : target.closest("[data-counted]")?.dataset.counted;
  if (url) send(jobFor(target.form, "tap", url, target));
});

// Both ways out of a rival version of a round take this phone's own off its hands.
document.addEventListener("click", ({ target }) => byId("dispute") && target.closest(".infraction .button") && memory.forget());

const waiting = outbox.read();
if (waiting) {
  if (waiting.turn === page().dataset.turn) entered.refill(waiting.values);
  send({ ...waiting, afterTaps: false });
}
