// One queue for saves, taps and refreshes, so that none is dropped or overtakes another.

const PATIENCE_MS = 8000;
const RETRY_MS = 1500;

/** The app's answer, or null. A proxy's or a wifi portal's own page is no answer. */
async function request(job, patience = PATIENCE_MS) {
  const body = job.values && new URLSearchParams(job.values);
  // After a restart of the browser the stored token may be no good, but the page's is.
  const token = served.dataset.token;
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
    return kind || status === 204 ? { status, text, isPage: kind === "page", stored: headers.get("Lorum-Stored") } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** What waits behind a tap that got no answer is shown on this phone instead. */
function goOnWithout(answer) {
  if (!("paused" in root.dataset)) say(answer?.text ?? toast.dataset.paused);
  root.dataset.paused = "";
  leavingFor = null;
  signal("lost");
  showPasses();
  const at = queue.findIndex(({ kind }) => kind === "save");
  if (at < 0) return;
  const [{ name, turn }] = queue.splice(at, 1);
  const round = outbox.find(name);
  if (round && turn === page().dataset.turn) keepRound(byId("entry"), round);
  if (round) leaveWaiting(name);
  showQueue();
}

function showPasses() {
  for (const job of queue.filter(({ passer }) => passer)) {
    if (job.turn === page().dataset.turn) countPass(job.passer);
    job.passer = null;
  }
}

/** A tap is sent until it is answered. An Undo is not: by then it might take back too much. */
async function deliver(job) {
  for (;;) {
    const answer = await request(job);
    if (answer && answer.status !== 503) {
      delete root.dataset.paused;
      return answer;
    }
    goOnWithout(answer);
    if (job.kind === "act") return void delete root.dataset.paused;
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
  draw(pageIn(answer), job);
}

async function run(job) {
  if (job.kind === "refresh") return refresh(job);
  if (job.kind === "save" || job.kind === "post") return sendRound(job);
  if (job.kind === "tap") {
    // A tap follows on from the tap before it. If that one ended the round, the server says so.
    job.values = withValue(job.values, "seen", job.seen ?? page().dataset.version);
  }
  const answer = await deliver(job);
  if (!answer) return;
  job.accepted = answer.isPage && answer.status === 200;
  if (!job.accepted) {
    // What was tapped next took this one for granted.
    queue.splice(1, Infinity, ...queue.slice(1).filter((each) => each.kind === "save"));
    for (const save of queue.slice(1)) save.afterTaps = false;
    leavingFor = null;
  }
  say(answer.isPage ? "" : answer.text);
  if (answer.isPage) draw(pageIn(answer), job);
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
  else if (latest > held && job.kind !== "refresh" && isInTouch()) setTimeout(catchUp);
  leavingFor = null;
}
