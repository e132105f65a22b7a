// A round's way through the outbox. It leaves only once it is stored, or its owner discards it.

const ROUND_PATIENCE_MS = 5000;
const REFUSED_FOR_MS = 10000;

const numberAfter = (round) => round.number + (round.isWithdrawn ? 0 : 1);
const withValue = (values, name, value) => [...values.filter(([each]) => each !== name), [name, value]];
const asksOf = (form) => [...form.querySelectorAll("[data-ask]")].filter((ask) => ask.offsetParent);

function isAnswered(ask) {
  const { ask: kind, total, oneZero } = ask.dataset;
  if (kind === "counts") return !ask.firstElementChild.dataset.sum && !("open" in ask.dataset && (total ?? oneZero) !== undefined);
  if (kind === "extra") return !ask.matches(".pair") || [...ask.querySelectorAll("input")].some(({ value }) => value.trim());
  return ask.querySelector(":checked");
}

function inWords(ask) {
  const answers = [...ask.querySelectorAll("input, select")].map((field) => {
    const label = field.labels?.[0]?.textContent.trim();
    if (field.matches("[type=radio], [type=checkbox]")) return field.checked && label;
    const count = field.value || field.placeholder;
    return field.options ? field.value && field.selectedOptions[0].text : Number(count) !== 0 && `${label} ${count}`;
  });
  const label = ask.dataset.label ?? ask.ariaLabel ?? ask.querySelector("legend").textContent;
  return answers.some(Boolean) && `${label}${label.endsWith("?") ? "" : ":"} ${answers.filter(Boolean).join(", ")}`;
}

/** Put the form into the outbox: last, or in the place of the round that it mends. */
function keepRound(form, old) {
  const key = String(Math.random()).slice(2);
  const { number, ahead: mark, turn } = page().dataset;
  const contract = (form.querySelector(".marked:checked + span") ?? page().querySelector("#contract b")).textContent;
  const round = {
    log,
    mark,
    number: Number(number),
    order: Math.max(Date.now(), ...outbox.all().map(({ order }) => order + 1)),
    table: toast.dataset.table,
    url: session,
    ...old,
    name: old?.name ?? `outbox:${log}:${key}`,
    title: `${toast.dataset.round.replace("#", old?.number ?? number)} · ${contract}`,
    said: asksOf(form).map(inWords).filter(Boolean),
    values: withValue([...new FormData(form)], "key", key),
  };
  if (isComing({ turn })) ahead.pick(number, turn.split(".")[1]);
  outbox.put(round);
  return round;
}

function saveRound(form) {
  const isNext = refused?.isShown || !outbox.all().length;
  if (!asksOf(form).every(isAnswered)) {
    // Only the server's words are wanted: the answers stay in the form.
    if (isCutOff() || !isNext || refused) return mention(toast.dataset.unanswered);
    return send({ kind: "save", values: [...new FormData(form)] });
  }
  const { name } = keepRound(form, refused?.isShown && outbox.find(refused.name));
  memory.forget();
  isTallyWanted = false;
  if (isNext && !isCutOff()) return send({ kind: "save", name, afterTaps: hasPending("tap"), turn: page().dataset.turn });
  leaveWaiting(name);
  postNext();
}

/** The table goes on without it. */
function leaveWaiting(name) {
  const round = outbox.find(name);
  if (round) outbox.put({ ...round, hasWaited: true });
  navigator.storage?.persist?.().catch(() => {});
  if (refused?.isShown) refused = null;
  unsay(toast.dataset.paused);
  drawWaiting("save");
}

function takeBack(question) {
  const last = outbox.shown().at(-1);
  if (!last || (entered.any && !confirm(question))) return;
  memory.forget();
  outbox.discard(last);
  if (!outbox.all().length) isTallyWanted = isComing({ turn: new URLSearchParams(last.values).get("turn") });
  drawWaiting("act");
  entered.refill(last.values);
  memory.write();
  tell("drawn");
  tell("refreshed");
}

/** Whether to send the oldest waiting round. One that was refused waits for a reason to. */
function mayPost(isNews) {
  const [round] = outbox.all();
  if (refused?.name !== round?.name) refused = null;
  if (!round || isCutOff() || refused?.until > Date.now()) return false;
  if (refused?.isShown) return isNews && !refused.isEdited;
  return !refused?.isPage || (page().dataset.turn ? !entered.any : isNews);
}

const postNext = (isNews) => mayPost(isNews) && Boolean(send({ kind: "post", isNews }));

/** The later rounds follow on from this one, as it stands on the server. */
function leaveOutbox(round, version) {
  for (const next of outbox.all().filter(({ number }) => number >= numberAfter(round))) {
    outbox.put({ ...next, values: withValue(next.values, "seen", version) });
  }
  const form = byId("entry");
  if (form && isComing(page().dataset) && page().dataset.number >= numberAfter(round)) form.elements.seen.value = version;
  outbox.remove(round);
  refused = null;
  drawList();
}

function valuesFor(round, job) {
  const ways = Object.entries({ waited: round.hasWaited, late: round.isLate, missed: !job.way && round.missed, way: round.isWithdrawn && "withdraw" });
  return [...round.values, ...ways.filter(([, value]) => value), ...(job.way ?? [])];
}

async function sendRound(job) {
  if (job.kind === "post" && !mayPost(job.isNews)) return;
  if (job.kind === "post") job.name = outbox.all()[0].name;
  let round = outbox.find(job.name);
  if (job.name && !round) return; // Another tab has seen to it.
  // The passes that were still on their way belong in the tally.
  if (job.afterTaps && job.turn === page().dataset.turn && byId("entry")) round = keepRound(byId("entry"), round);
  if (round) outbox.put({ ...round, isUnanswered: true });
  const by = new URL(page().dataset.refresh, location).search;
  job.values = round ? valuesFor(round, job) : job.values;
  const answer = await request({ url: `${session}/rounds${page().dataset.turn ? by : ""}`, values: job.values }, ROUND_PATIENCE_MS);
  const { kind } = job;
  job.kind = "post"; // The form is free again.
  const now = outbox.find(job.name);
  if (answer?.isPage) return takeAnswer(answer, { ...job, kind }, now, now?.isWithdrawn && !round.isWithdrawn);
  if (!answer || answer.status === 503) signal("lost");
  if (answer) refused = { name: job.name, until: answer.status === 503 ? 0 : Date.now() + REFUSED_FOR_MS };
  if (round && kind !== "post") leaveWaiting(job.name);
  if (answer || !round) say(answer?.text ?? toast.dataset.paused);
  if (round && !page().dataset.turn && !answer) drawWaiting();
}

function takeAnswer(answer, job, round, wasTakenBack) {
  const fresh = pageIn(answer);
  job.accepted = answer.stored !== null;
  if (wasTakenBack) return void postNext();
  if (round && job.accepted) leaveOutbox(round, answer.stored);
  // A round that was just typed goes back into its form.
  else if (round && !round.hasWaited && job.kind === "save" && fresh.querySelector("#entry")) outbox.remove(round);
  else if (round) {
    outbox.put({ ...round, isUnanswered: false, hasWaited: true });
    const canShow = page().dataset.turn && (job.kind !== "post" || refused?.isShown || !entered.any);
    refused = { name: round.name, isPage: true, isShown: canShow };
    if (!canShow) return say(page().dataset.turn ? toast.dataset.interrupted : toast.dataset.attention);
  }
  say("");
  if (!page().dataset.turn) ahead.notePlace(fresh.dataset);
  else draw(fresh, job);
  const notice = fresh.querySelector(".message[role=status]");
  if (notice && !page().querySelector(".message[role=status]")) mention(notice.textContent);
  if (job.accepted) postNext();
}

/** A way on that the server has offered for a refused round. */
function sendAgain(form, button) {
  const round = outbox.find(refused?.name);
  const way = [[button.name, button.value], ...[...new FormData(form)].filter(([name]) => name === "challenger")];
  if (button.name === "late") for (const each of outbox.all()) outbox.put({ ...each, isLate: true, missed: button.dataset.missed || each.missed });
  send({ kind: "save", name: round?.name, way, values: [...new FormData(form), ...way] });
}

document.addEventListener("input", ({ target }) => refused && target.closest("#entry") && (refused.isEdited = true));
document.addEventListener("click", ({ target }) => {
  const round = target.matches("[data-drop]") && outbox.find(refused?.name);
  if (round) leaveOutbox(round, target.dataset.drop);
});
document.addEventListener("outbox", () => {
  const wasShown = refused?.isShown;
  if (wasShown && outbox.find(refused.name)) return;
  if (wasShown) refused = null;
  if (!hasPending("save")) drawWaiting(wasShown ? "save" : "refresh");
  behind = true; // Until the next poll has asked.
});
