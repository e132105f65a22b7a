// Putting the server's answer on the screen.

let announced = page().dataset.announce;
let hasNext = Boolean(page().dataset.next);

// An open panel stays open.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

function morph(target, fresh) {
  const focused = target.querySelector(":focus-visible");
  const part = focused?.closest("#undoing, main");
  const swap = { swapStyle: "morph", settleDelay: 0 };
  htmx.swap(target, fresh.outerHTML, swap, { contextElement: document.body });
  if (part && !focused.isConnected) (part.querySelector("button:enabled") ?? part.querySelector("a"))?.focus();
}

function redraw(fresh, job, sameTurn) {
  const isKept = "kept" in fresh.dataset; // The server has sent a refused form back.
  if (byId("preview")) htmx.trigger("#preview", "htmx:abort");
  if (isKept) {
    entered.refill(job.values);
  } else if (!sameTurn || job.kind === "save") {
    entered.forget();
    // Whoever ends a round has no more use for what else they had entered for it.
    if (job.kind === "save" || (job.kind === "tap" && job.accepted)) memory.forget();
    else memory.drop();
  } else if (entered.any) {
    // Another phone's bid shows in the heading, and must not swap the questions being answered.
    if (job.kind === "refresh") entered.pin("[data-stored] input");
    if (byId("preview")) fresh.querySelector("#preview")?.replaceWith(byId("preview").cloneNode(true));
  }
  if (!queue.slice(1).some(({ kind }) => kind === "tap")) entered.forget("[data-counted] input");
  const hadRuling = page().querySelector(".ruling");
  entered.through(() => morph(page(), fresh), isKept || queue.length > 1);
  if (!hadRuling) page().querySelectorAll(".ruling").forEach(holdTapsOn);
  if (job.kind === "tap") entered.pin("#pad :checked:enabled"); // A refused trick comes back ticked.
  // A tally that comes back from an earlier round must not pass for this one's after a reload.
  if (!isKept) memory.adopt();
  if (!outbox.read()) memory.write();
  if (!sameTurn) tell("turned");
  if (job.kind === "save" && job.accepted) scrollTo(0, 0); // With large text, the result is far above.
  if (!sameTurn || job.kind === "act") buttonsReplaced();
}

function draw({ text }, job) {
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("page");
  const sameTurn = page().dataset.turn === fresh.dataset.turn;
  const isNews = job.kind === "refresh" || (job.kind === "tap" && (job.isInTally || !job.accepted) && !sameTurn);
  // “Play again” takes the whole table along.
  if (fresh.dataset.next && !hasNext && !holdsEntries()) leavingFor = fresh.dataset.next;
  hasNext = Boolean(fresh.dataset.next);
  held = Number(fresh.dataset.version);
  if (isNews && holdsEntries() && (!sameTurn || "kept" in page().dataset)) {
    // The form stays as it is, and the scores move on.
    for (const part of fresh.querySelectorAll("[data-live]")) {
      if (byId(part.id)) morph(byId(part.id), part);
    }
    behind = !sameTurn;
  } else {
    redraw(fresh, job, sameTurn);
    behind = false;
  }
  (behind ? say : unsay)(toast.dataset.moved);
  if (fresh.dataset.announce !== announced || !sameTurn) keepSheet();
  if (fresh.dataset.announce !== announced) byId("announcer").textContent = announced = fresh.dataset.announce;
  if (entered.any) tell("refreshed");
  tell("drawn");
  signal();
}
