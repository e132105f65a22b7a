// Turning the last Play that the server drew into that of a round to come. It fills in blanks and
// moves seats as the server said, and knows no rule.

let isTallyWanted = false; // For the server's own round, where its page has a pad or the chooser.

const isComing = ({ turn }) => Boolean(turn?.startsWith("."));

/** The round that this phone has reached, unless it is the one on the server's page. */
function placeReached({ dataset }) {
  if (!dataset.number || "kept" in dataset || refused?.isShown || hasPending("save")) return null;
  const { version, ahead: mark } = dataset;
  const last = outbox.all().at(-1);
  if (last) return { number: numberAfter(last), mark: last.mark, version };
  return ahead.placeAfter(dataset) ?? (isTallyWanted ? { number: Number(dataset.number), mark, version } : null);
}

function partsOf(round, values) {
  const html = round.html.replace(/\ue000(\w+) ?(\w*)\ue001/g, (_blank, word, seat) =>
    seat ? round.people[round[seat] ?? round.seats?.[seat]]?.[word] : values[word],
  );
  const parts = new DOMParser().parseFromString(html, "text/html");
  return (id) => parts.getElementById(id)?.cloneNode(true);
}

function reseat(fresh, round, part, hasPasses) {
  for (const seat of fresh.querySelectorAll(".seat")) {
    const { player } = seat.dataset;
    const chair = round.seats.indexOf(player);
    seat.className = seat.className.replace(/\b(at\d|benched)\b/, chair < 0 ? "benched" : `at${chair}`);
    const tag = chair < 0 ? "sits-out" : { [round.dealer]: "deals", [round.forehand]: "leads" }[player];
    if (tag) seat.firstElementChild.append(part(tag).content);
    if (chair >= 0) seat.append(make("div", { className: "answers" }), hasPasses ? part("passer").content : "");
  }
}

function showRound(fresh, { number, mark, version }) {
  const round = ahead.round(number, mark);
  const turn = [".", round?.contract, ".", [round?.forehand, ...(round?.seats ?? [])].join(".")].join("");
  Object.assign(fresh.dataset, { number, ahead: mark, turn, round: `${turn} ${round?.contract || "regular"} ` });
  fresh.className = fresh.className.replace("judging", "play");
  for (const old of fresh.querySelectorAll(".due, .tile i, .answers, .passer, .lying, #undoing > *, main > button")) old.remove();
  for (const each of fresh.querySelectorAll(".felt, .seat")) each.classList.remove("takes", "turn", "recording");
  const [heading, questions] = ["h1", ".questions"].map((selector) => fresh.querySelector(selector));
  const part = round && partsOf(round, { number, turn, seen: version });
  if (part && outbox.shown().length) fresh.querySelector("#undoing").append(part("take-back").content);
  if (!round?.seats) {
    heading.textContent = waitingList.querySelector("h2").textContent;
    return questions.replaceChildren(part?.("over").content ?? make("p", { className: "message", textContent: toast.dataset.unknown }));
  }
  const asks = part(round.contract === undefined ? "chooser" : `form-${round.contract}`);
  for (const choice of asks.content.querySelectorAll(".emblems button")) choice.hidden = !round.choices.includes(choice.value);
  if (round.choices.length < 2) asks.content.querySelector("#rechoose")?.remove();
  heading.replaceChildren(part("heading").content);
  reseat(fresh, round, part, "passes" in asks.dataset);
  fresh.querySelector("#latest [data-list]")?.append(part("limit")?.content ?? "");
  questions.replaceChildren(asks.content);
}

/** The server's page, with what waits on this phone. */
function withWaiting(original) {
  const fresh = original.cloneNode(true);
  const count = outbox.shown().length;
  if (!fresh.dataset.turn || !fresh.querySelector(".questions")) return fresh;
  if (count && !hasPending("save")) {
    fresh.dataset.unscored = "";
    const button = make("button", { type: "button", textContent: toast.dataset.unscored.replace("#", count) });
    button.dataset.list = "";
    fresh.querySelector("#latest").replaceChildren(button);
  }
  const place = placeReached(fresh);
  if (place) showRound(fresh, place);
  return fresh;
}

/** Draw what the outbox now calls for, with no word from the server. */
function drawWaiting(kind = "refresh") {
  if (page().dataset.turn) draw(served, { kind, accepted: true, isLocal: true });
  else if (isCutOff() && outbox.shown().length) say(toast.dataset.unscored.replace("#", outbox.shown().length));
}

/** With no signal, the links and forms that lead to a tally lead to the one sent ahead. */
function openTally(contract) {
  const [, bid, bidder] = page().dataset.round.split(" ");
  const doubled = [...document.getElementsByName("single")].map(({ value }) => ["doubled", value]);
  if (contract !== undefined) ahead.pick(page().dataset.number, contract);
  isTallyWanted = !outbox.all().length;
  drawWaiting("tally");
  entered.refill([["contract", bid], ["bidder", bidder], ...doubled]);
  tell("drawn");
}

/** With a signal, the server counts the passes. */
function countPass(player) {
  for (const { name, value } of document.querySelectorAll("[name^=passes-]")) {
    entered.fill(name, [String(Number(value) + (name === `passes-${player}`))]);
  }
  byId("entry").dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const choice = target.closest("#choose button");
  const isOurs = isCutOff() || isComing(page().dataset);
  if (target.matches(".passer[type=button]")) countPass(target.parentElement.dataset.player);
  if (target.dataset.takeBack) takeBack(target.dataset.takeBack);
  if (!isOurs || !(choice || target.matches("#rechoose, a[href$='by=tally']"))) return;
  event.preventDefault();
  openTally(target.id === "rechoose" ? null : choice?.value);
});
