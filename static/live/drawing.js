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
  // A ticked radio button that is morphed into another group unticks that group's own.
  for (const preset of target.querySelectorAll("[checked]")) preset.checked = true;
  if (part && !focused.isConnected) (part.querySelector("button:enabled") ?? part.querySelector("a"))?.focus();
}

/** With no pass to store the server draws blanks, and then the noughts that were keyed stay. */
function leavePassesTo(fresh) {
  const keyed = entered.names.map((name) => `[data-counted] [name="${name}"]`);
  const noughts = keyed.filter((each) => page().querySelector(each)?.value === "0" && !fresh.querySelector(each)?.value);
  entered.forget("[data-counted] input");
  noughts.forEach(entered.pin);
}

function redraw(fresh, job, sameTurn) {
  const isKept = "kept" in fresh.dataset; // The server has sent a refused form back.
  if (byId("preview")) htmx.trigger("#preview", "htmx:abort");
  const endsForm = job.kind === "save" || (job.kind === "post" && "kept" in page().dataset);
  if (isKept) {
    entered.refill(job.values);
  } else if (!sameTurn || endsForm) {
    entered.forget();
    // Whoever ends a round has no more use for what else they had entered for it.
    if (endsForm || (job.kind === "tap" && job.accepted)) memory.forget();
    else if (job.kind !== "tally") memory.drop();
  } else if (entered.any) {
    // Another phone's bid shows in the heading, and must not swap the questions being answered.
    if (job.kind === "refresh") entered.pin("[data-stored] input");
    if (byId("preview")) fresh.querySelector("#preview")?.replaceWith(byId("preview").cloneNode(true));
  }
  if (!queue.slice(1).some(({ kind }) => kind === "tap")) leavePassesTo(fresh);
  const hadRuling = page().querySelector(".ruling");
  entered.through(() => morph(page(), fresh), isKept || queue.length > 1);
  if (!hadRuling) page().querySelectorAll(".ruling").forEach(holdTapsOn);
  if (job.kind === "tap") entered.pin("#pad :checked:enabled"); // A refused trick comes back ticked.
  // A tally that comes back from an earlier round must not pass for this one's after a reload.
  if (job.kind === "tally") memory.resume();
  if (!isKept || refused) memory.adopt();
  if (!refused?.isShown && !hasPending("save")) memory.write();
  if (!sameTurn) tell("turned");
  if (job.kind === "save" && job.accepted) scrollTo(0, 0); // With large text, the result is far above.
  if (!sameTurn || job.kind === "act") buttonsReplaced();
}

/** `original` is the server's page. What waits on this phone is laid over it. */
function draw(original, job) {
  if (!job.isLocal) {
    if (!("kept" in original.dataset)) served = original;
    if (original.dataset.turn !== page().dataset.turn && !entered.any) isTallyWanted = false;
    held = Number(original.dataset.version);
    ahead.notePlace(original.dataset);
  }
  const fresh = withWaiting(original);
  const [was, now] = [page().dataset, fresh.dataset];
  const sameNumber = was.number === now.number;
  const sameTurn = was.turn === now.turn && (sameNumber || !isComing(now));
  // A round that was begun with no signal is now the server's too.
  const isCaughtUp = isComing(was) && sameNumber && now.turn.replace(/^\d+/, "") === was.turn;
  const isAnswer = job.kind === "post" ? "kept" in was || "kept" in now : job.kind !== "refresh";
  const isNews = !isAnswer || (job.kind === "tap" && (job.isInTally || !job.accepted) && !sameTurn);
  // “Play again” takes the whole table along.
  if (now.next && !hasNext && !holdsEntries() && !outbox.all().length) leavingFor = now.next;
  hasNext = Boolean(now.next);
  if (isNews && holdsEntries() && (!sameTurn || "kept" in was)) {
    // The form stays as it is, and the scores move on.
    for (const part of fresh.querySelectorAll("[data-live]")) {
      if (byId(part.id)) morph(byId(part.id), part);
    }
    page().toggleAttribute("data-unscored", "unscored" in now);
    behind = !sameTurn && !isCaughtUp && !refused;
  } else {
    redraw(fresh, job, sameTurn);
    behind = false;
  }
  (behind ? say : unsay)(toast.dataset.moved);
  if (!job.isLocal && (fresh.dataset.announce !== announced || !sameTurn)) keepSheet();
  if (fresh.dataset.announce !== announced) byId("announcer").textContent = announced = fresh.dataset.announce;
  if (entered.any) tell("refreshed");
  tell("drawn");
  if (job.isLocal) return;
  signal();
  ahead.renew();
}
