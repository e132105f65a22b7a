// One queue for saves, taps and refreshes, so that none is dropped or overtakes another.

const PATIENCE_MS = 8000;
const RETRY_MS = 1500;

/** The app's answer, or null. A proxy's or a wifi portal's own page is no answer. */
async function request(job, patience = PATIENCE_MS) {
  const body = job.values && new URLSearchParams(job.values);
  // After a restart of the browser the stored token may be no good, but the page's is.
  const token = page().querySelector("[name=csrf_token]")?.value;
  if (token) body?.set("csrf_token", token);
  const control = new AbortController();
  job.abort = () => control.abort();
  const timer = setTimeout(job.abort, patience);
  try {
    const options = { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" } };
    const response = await fetch(job.url, { ...options, signal: control.signal });
    const { status, headers } = response;
    const text = await response.text();
    const kind = headers.get(ANSWER);
    return kind || status === 204 ? { status, text, isPage: kind === "page" } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function deliver(job) {
  for (;;) {
    const answer = await request(job);
    const failed = !answer || answer.status === 503;
    root.toggleAttribute("data-paused", failed);
    root.toggleAttribute("data-waiting-round", failed && hasPending("save", "act"));
    if (!failed) return answer;
    leavingFor = null;
    signal("lost");
    say(answer?.text ?? (hasPending("save") ? toast.dataset.waiting : toast.dataset.paused));
    await pause(RETRY_MS);
  }
}

async function refresh(job) {
  const answer = await request(job);
  while (queue.length === 1 && performance.now() < fingerUntil) await pause(50);
  // A tap made meanwhile was aimed at the page as it stands, and its own answer will redraw it.
  if (queue.length > 1) return;
  if (!answer?.isPage) return signal("lost");
  notePageBefore();
  draw(answer, job);
}

async function run(job) {
  if (job.kind === "refresh") return refresh(job);
  if (job.kind === "tap") {
    // A tap follows on from the tap before it. If that one ended the round, the server says so.
    job.values = job.values.filter(([name]) => name !== "seen");
    job.values.push(["seen", job.seen ?? page().dataset.version]);
  } else if (job.afterTaps && job.turn === page().dataset.turn) {
    // The passes that were still on their way belong in the tally.
    outbox.write(Object.assign(job, { values: [...new FormData(byId("entry"))], afterTaps: false }));
  }
  const answer = await deliver(job);
  const accepted = (job.accepted = answer.isPage && answer.status === 200);
  if (job.kind === "save" && !page().dataset.turn) {
    // Sent from another page. Only Play can show a refusal, so the round waits for it.
    if (accepted) outbox.clear();
    return say(accepted ? "" : toast.dataset.attention);
  }
  if (job.kind === "save" && (answer.isPage || [404, 410, 422].includes(answer.status))) outbox.clear();
  if (!accepted) {
    // What was tapped next took this one for granted.
    queue.splice(1, Infinity, ...queue.slice(1).filter((each) => each.kind === "save"));
    for (const save of queue.slice(1)) save.afterTaps = false;
    leavingFor = null;
  }
  say(answer.isPage ? "" : answer.text);
  if (answer.isPage) draw(answer, job);
  else memory.write();
}

function showQueue() {
  page().ariaBusy = queue.length ? "true" : null;
  if (queue.length) root.dataset.busy = hasPending("save", "act") ? "save" : "true";
  else delete root.dataset.busy;
  for (const card of page().querySelectorAll("button.card")) {
    card.classList.toggle("lifted", queue.some((job) => job.card === card.value));
  }
}

async function send(job) {
  const [first] = queue;
  queue.push(job);
  showQueue();
  if (first?.kind === "refresh") first.abort();
  if (first) return;
  while (queue.length) {
    await run(queue[0]).catch(reportError);
    queue.shift();
    showQueue();
  }
  if (leavingFor) location.assign(leavingFor);
  leavingFor = null;
}
