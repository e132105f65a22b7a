// Back and reload. A form, its refusals and its preview are one errand, with one memory, until the
// server has stored it. Play has a memory of its own.

const sending = shelf("sessionStorage", "sending"); // The errand whose answer is awaited.
const errandShelf = (errand) => shelf("sessionStorage", `entered:${errand}`);
const stampFields = () => [...document.querySelectorAll("form:is(.entry, .entry ~ *, .dock, .setup) > :is([name=key], [name=seen], [name=turn])")];
const stampName = (field) => `${field.form.getAttribute("action")} ${field.name}`;

/** Drawn anew, a form may differ: it proposes the next player who is short of chips, say. */
function showAsSent(values) {
  const sent = new URLSearchParams(values);
  entered.refill(sent);
  for (const field of document.querySelectorAll("form.entry > [type=hidden]")) {
    if (values && !sent.has(field.name)) field.remove();
  }
}

function settlePlay() {
  const sent = sending.read();
  const isStored = sent?.errand && performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  sending.clear();
  if (isStored) errandShelf(sent.errand).write({ isStored: true, values: sent.values });
}

function arrive() {
  const { dataset } = page();
  if (dataset.turn) return void settlePlay();
  const [earlier, sent] = [history.state, sending.read()];
  const isPosted = "posted" in dataset;
  const isRedirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  const isAnswer = sent && !earlier && (isPosted || isRedirected);
  const isInterlude = document.querySelector("[name=confirm], [data-failed]"); // A preview, or an error.
  const goesOn = isAnswer && (isPosted || sent.isEdit || isInterlude);
  sending.clear();
  if (isAnswer && !goesOn && sent.errand) errandShelf(sent.errand).write({ isStored: true, values: sent.values });
  for (const form of document.forms) form.autocomplete = "off"; // The browser's own memory never forgets.

  const errand = earlier?.errand ?? ((goesOn && sent.errand) || String(Math.random()));
  const kept = memory.open(errandShelf(errand), isInterlude || goesOn);
  if (goesOn && !isInterlude) {
    // The form has come back filled in, which a reload would undo.
    dataset.kept = "";
    entered.pin("form[method=post] [name]");
    memory.write();
  }
  // Sent again, it is the same form as before: it counts once, and knows what it has not seen.
  if (kept && earlier?.stamp && !dataset.refresh) {
    for (const field of stampFields()) field.value = earlier.stamp[stampName(field)] ?? field.value;
    if (kept.isStored) showAsSent(kept.values);
    if (kept.isStored && stampFields().length) mention(byId("toast").dataset.stored);
  }
  // This also makes the browser ask for the page, where it would have sent its form again.
  const stamp = Object.fromEntries(stampFields().map((field) => [stampName(field), field.value]));
  history.replaceState({ errand, stamp }, "", location.href);
}

// Before the deferred scripts, which build on what is put back.
document.addEventListener("readystatechange", arrive, { once: true });
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const values = [...new FormData(event.target)];
  sending.write({ errand: history.state?.errand, isEdit: event.submitter?.name === "edit", values });
});
// A page that the browser kept whole knows nothing of what was stored since.
window.addEventListener("pageshow", ({ persisted }) => persisted && navigator.onLine && location.reload());
