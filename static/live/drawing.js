// Putting the server's answer on the screen.

// An open panel stays open.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

function morph(target, fresh) {
  const focused = target.querySelector(":focus-visible");
  const part = focused?.closest("#latest, main");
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
  } else if (entered.any) {
    // Another phone's bid shows in the heading, and must not swap the questions being answered.
    if (job.kind === "refresh") entered.pin("[data-stored] input");
    if (byId("preview")) fresh.querySelector("#preview")?.replaceWith(byId("preview").cloneNode(true));
  }
  entered.through(() => morph(page(), fresh), isKept || queue.length > 1);
  if (!sameTurn) tell("turned");
  if (lastTap && (!sameTurn || job.kind === "act")) lastTap.replacedAt ??= performance.now();
}

function draw({ text, status }, job) {
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("page");
  const sameTurn = page().dataset.turn === fresh.dataset.turn;
  const isNews = job.kind === "refresh" || (job.kind === "tap" && status !== 200 && !sameTurn);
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

/** The Save button must not name a result that the form no longer gives. */
function dropPreview() {
  const said = byId("preview")?.firstElementChild;
  said?.replaceChildren(byId("preview").dataset.plain);
  said?.classList.remove("ready");
}

document.addEventListener("input", ({ target }) => target.form?.querySelector(".ready") && dropPreview());
for (const type of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(type, dropPreview);
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.detail.xhr.responseText.includes("data-needs")) return;
  event.preventDefault();
  dropPreview();
});
