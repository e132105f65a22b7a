// Taking up where this phone was: its waiting rounds, and the answers of the round after them.

if (page().dataset.turn) {
  if (!isCutOff()) ahead.notePlace(served.dataset);
  const { number, ahead: mark } = served.dataset;
  isTallyWanted = Boolean(byId("choose") && isCutOff() && ahead.round(Number(number), mark)?.contract);
  const fresh = withWaiting(served);
  if (!fresh.isEqualNode(served)) morph(page(), fresh);
  memory.resume();
  // Passes that were counted with no signal are the server's to keep.
  if (entered.names.some((name) => name.startsWith("passes-"))) page().querySelector("[data-counted]")?.dispatchEvent(new Event("change", { bubbles: true }));
  ahead.renew();
}
if (!postNext() && !page().dataset.turn) drawWaiting();
