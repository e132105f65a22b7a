// A group's tab changes a summary without moving the session's version.

const OWING_POLL_MS = 2000;

async function pollOwing() {
  const { owing, refresh: url } = page().dataset;
  if (owing && !document.hidden && root.dataset.link === "ok" && !queue.length) {
    const answer = await request({ url: owing }, POLL_PATIENCE_MS);
    if (answer?.status === 200 && !queue.length) await send({ kind: "refresh", url });
  }
  setTimeout(pollOwing, OWING_POLL_MS);
}
if (page().classList.contains("summary")) setTimeout(pollOwing, OWING_POLL_MS);
