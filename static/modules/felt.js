// Drawing the state onto the server's felt: the heading, the seats, and the band between them.

import { answersOf, fieldOf, isComplete, isOpenEnded, nextAsk, playedOf, questionsOf } from "./answers.js";
import { all, button, el, fillWith, picture } from "./dom.js";
import { POT, handOvers, less, settle } from "./scoring.js";
import { comingOf, entryOf, formOf, isAsSaved, isServed, isSittingOver, leaders, pending, reckoned, showsWaysOn, stillWanted } from "./table.js";
import { amountsOf, headline, money, nameOf, namesOf, number, say, signed } from "./words.js";

/** @import { Ask, Form } from "./answers.js" */
/** @import { AtTable } from "./table.js" */
/** @import { Change, Entry, Player, Served, Standing } from "./types.js" */

/** @type {(served: Served, standing: Standing, player: Player) => string} */
function underTotal({ byPoints, hasPot, hasChips, stacks, rate }, { chips, points }, player) {
  const other = hasPot ? say("pointsHeld", { count: number(points[player]) }) : hasChips && !rate && say("chips", { count: signed(chips[player]) });
  const holds = stacks && say("holds", { chips: number(stacks[player] + chips[player]) });
  return [holds || (byPoints && other), rate && money(rate, chips[player])].filter(Boolean).join(" · ");
}

/** What a seat must do after a change. @type {(served: Served, change: Change, player: Player, id: number) => HTMLElement | null} */
export function due({ hasChips }, change, player, id) {
  const [points, chips] = [change.points[player], hasChips && change.chips[player]];
  const part = (/** @type {string} */ word, /** @type {number} */ amount) =>
    el("span", { class: word }, `${say(word)} `, el("strong", {}, String(Math.abs(amount))));
  if (!points && !chips) return null;
  const parts = [points && part(points > 0 ? "penalty" : "reward", points), chips && part(chips > 0 ? "takes" : "pays", chips)];
  return el("p", { class: "due", id: `due-${player}-${id}` }, ...parts);
}

/** The answers that have landed on a seat. @type {(state: AtTable, form: Form, ask: Ask | null, player: Player) => HTMLElement[]} */
function badges({ served }, form, ask, player) {
  const [answers, questions] = [answersOf(form), questionsOf(form)];
  const isOnlyCount = questions.filter(({ kind }) => kind === "counts").length === 1;
  // While the seats are the answers, a badge is part of its seat.
  const isTapped = !ask || ask.how === "choice" || isOpenEnded(ask.question);
  return questions.flatMap((question) => {
    const isCount = question.kind === "counts";
    const name = isCount ? fieldOf(question, player) : question.name;
    const isAsked = ask?.question === question;
    const text = !isCount ? String(question.tag ?? "") : isAsked && ask.player === player ? (answers[name] ?? "?") : answers[name];
    // Noughts make room once their row is done.
    const isShown = isCount ? text && (text !== "0" || isAsked || isOnlyCount) : answers[name] === player;
    if (!isShown) return [];
    const was = served.isLone && isCount && served.known[name] !== text && served.known[name];
    const label = `${question.label}: ${nameOf(served, player)} ${text}`.trim();
    const content = [picture(question.picture), text, was && el("del", {}, was)];
    // With an id it stays in the page, and a card's picture is slow to lay out anew.
    return [button("reopen", { id: `badge-${player}-${question.name}`, class: "badge", value: name, "aria-label": label, disabled: !isTapped }, ...content)];
  });
}

/** The whole seat as a button: it answers "who?", or takes the count that is being asked. @type {(served: Served, ask: Ask | null, player: Player) => HTMLElement | null} */
function pick(served, ask, player) {
  if (!ask || ask.how === "choice" || isOpenEnded(ask.question)) return null;
  const own = { class: "pick", "aria-label": nameOf(served, player) };
  if (ask.how === "key") return button("reopen", { ...own, value: fieldOf(ask.question, player) });
  return button("answer", { ...own, name: ask.question.name, value: player, disabled: !ask.able.includes(player), "aria-describedby": "asked" });
}

/** @type {(page: HTMLElement, state: AtTable, entry: Entry | null, isAsking: boolean) => void} */
function drawSeats(page, state, entry, isAsking) {
  const { served, told } = state;
  const { standing, lines } = reckoned(state);
  const form = entry && formOf(state, entry);
  const ask = isAsking && form ? nextAsk(form, entry.focus) : null;
  const isLocal = pending(state).length > 0;
  const change = told && told.why !== "sent" ? less(standing, told.standing) : lines.at(-1)?.change;
  const isBegun = Boolean(state.entry?.steps.length || state.entry?.passes.length || (!change && entry && Object.keys(entry.start).length));
  const ahead = leaders(served, standing);
  for (const seat of all(page, ".seat")) {
    const player = seat.dataset.player ?? "";
    const part = (/** @type {string} */ selector) => all(seat, selector)[0];
    if (isLocal) {
      const total = served.hasPot ? signed(standing.chips[player]) : number(standing.points[player]);
      part(".tile b").replaceWith(el("b", { "data-length": total.length }, total));
      fillWith(part(".tile small"), underTotal(served, standing, player));
      seat.classList.toggle("ahead", ahead.includes(player));
      fillWith(part(".tile em"), ahead.includes(player) && say("ahead"));
    }
    const chair = entry?.frame.seats.indexOf(player) ?? -1;
    if (entry) {
      const { dealer, forehand, lead } = entry.frame;
      const starter = (form?.contract.hasBidder && form.values.bidder) || lead?.buyer || forehand;
      seat.className = seat.className.replace(/\b(at\d|benched)\b/, chair < 0 ? "benched" : `at${chair}`);
      const roles = [chair < 0 && "sitsOut", player === dealer && "deals", player === starter && "leads"];
      fillWith(part(".tile i"), roles.flatMap((each) => (each ? [say(each)] : [])).join(", "));
    } else if (isLocal) fillWith(part(".tile i"));
    if (isAsking && isBegun) fillWith(part(".under"), form && chair >= 0 && el("div", { class: "answers" }, ...badges(state, form, ask, player)));
    else if (change || isLocal) fillWith(part(".under"), change && due(served, change, player, (entry?.frame.number ?? served.number) - 1));
    if (!isAsking) continue;
    part(".pick")?.remove();
    seat.classList.toggle("turn", ask?.player === player);
    const own = chair >= 0 && pick(served, ask, player);
    if (own) seat.append(own);
    if (chair >= 0 && form?.contract.questions.some(isOpenEnded) && (!ask || ask.how === "key")) {
      const label = `${nameOf(served, player)} ${say("pass")}`;
      part(".under").append(button("pass", { class: "passer", name: "passer", value: player, "aria-label": label }, say("pass")));
    }
  }
  if (isLocal) fillWith(page.querySelector(".pot em"), String(standing.chips[POT]));
}

/** @type {(state: AtTable) => string} */
function difference(state) {
  const { served, told } = state;
  if (!told || told.why === "sent" || showsWaysOn(state)) return "";
  const { chips, points } = less(reckoned(state).standing, told.standing);
  const handed = handOvers(chips).map(([payer, payee, amount]) => `${nameOf(served, payer)}\u00a0→\u00a0${nameOf(served, payee)}\u00a0${amount}`);
  return say(told.why, { list: (served.hasChips && handed.join(", ")) || amountsOf(served, points, signed) });
}

/** Why the round that is being entered is no longer the table's. @type {(state: AtTable) => string} */
function overtaken(state) {
  const { entry, served, refusal } = state;
  if (!entry || entry.mends || served.isLone) return "";
  if (refusal) return say("earlierRound");
  if (isServed(state, entry.frame) || pending(state).length) return "";
  return served.number > entry.frame.number ? say("savedElsewhere", { number: entry.frame.number }) : say("movedOn");
}

/** @type {(served: Served, standing: Standing) => { isOver: boolean, text: string }} */
export function atLimit(served, { points }) {
  const { points: limit = Infinity, near = Infinity } = served.limit ?? {};
  const above = Object.keys(points).filter((each) => points[each] > limit);
  if (above.length) return { isOver: true, text: say("over", { limit, names: namesOf(served, above) }) };
  const close = amountsOf(served, Object.fromEntries(Object.entries(points).filter(([, total]) => total >= near)), number);
  return { isOver: false, text: close && say("near", { limit, names: close }) };
}

/** @type {(page: HTMLElement, state: AtTable, entry: Entry | null) => void} */
function drawBand(page, state, entry) {
  const { served, said } = state;
  const { standing, lines } = reckoned(state);
  const title = entry && formOf(state, entry)?.contract.title;
  if (entry || pending(state).length) {
    fillWith(page.querySelector("#contract"), title && el("b", {}, title), entry?.frame.next && el("small", {}, say("then", { contract: entry.frame.next })));
  }
  const latest = all(page, "#latest")[0];
  if (!latest) return;
  for (const old of all(latest, ".message")) old.remove();
  const [last, count] = [lines.at(-1), stillWanted(state).filter(({ act }) => !act).length];
  if (count || last) {
    const text = last && "outcome" in last.change ? headline(served, last.change, standing.chips[POT]) : "";
    const waits = count > 0 && stillWanted(state).some(({ hasWaited }) => hasWaited) && el("small", {}, say("waiting", { count }));
    latest.classList.toggle("brief", !waits);
    fillWith(latest, button("list", { class: null }, text && el("b", {}, text), waits || el("span", { class: "why" }, say("why"))));
  }
  const limit = !served.isClosed && atLimit(served, standing).text;
  const text = said?.text || overtaken(state) || difference(state);
  if (text) latest.prepend(el("p", { class: `message${said?.isProblem ? " problem" : ""}`, role: said?.isProblem ? "alert" : "status" }, text));
  else if (limit) latest.firstElementChild?.append(el("small", { id: "limit" }, limit));
}

/** @type {(page: HTMLElement, state: AtTable, entry: Entry | null) => void} */
function drawHeading(page, state, entry) {
  const { served } = state;
  if (served.isLone) return;
  const isOver = isSittingOver(state) && !state.entry;
  const total = served.agreed ?? (pending(state).length ? comingOf(state)?.planned : served.planned) ?? 0;
  if (entry && (isOver || state.playsOn || !isServed(state, entry.frame))) {
    const round = entry.frame.number - Number(isOver);
    fillWith(page.querySelector("h1"), say(total >= round ? "roundOf" : "round", { number: round, total }));
  }
  const [corner, last] = [page.querySelector("#undoing"), stillWanted(state).at(-1)];
  if (state.entry?.steps.length) {
    fillWith(corner, !last && corner?.querySelector("#redo"), button("startOver", { id: "afresh", class: null }, say("startOver")));
  } else if (state.entry?.mends || showsWaysOn(state)) fillWith(corner);
  else if (last) {
    const what = last.act || !last.number ? say("undo") : say("round", { number: last.number });
    fillWith(corner, el("div", { id: "undo" }, button("takeBack", { class: null, value: last.name, "aria-label": `${say("undo")}: ${what}` }, what)));
  }
}

/** In place of the totals: what a saved round does, with its answers as they are now. @type {(page: HTMLElement, state: AtTable, entry: Entry) => void} */
function drawFixed(page, state, entry) {
  const { served } = state;
  const form = formOf(state, entry);
  const fixed = form && !isAsSaved(state) && isComplete(form) ? settle(form.contract.prices, playedOf(form), served.standing) : null;
  const change = isAsSaved(state) ? served.saved : fixed;
  for (const seat of all(page, ".seat")) {
    all(seat, ".tile b")[0].replaceWith(el("div", { class: "does" }, change && due(served, change, seat.dataset.player ?? "", 0)));
    fillWith(seat.querySelector(".tile small"));
  }
  const pot = served.standing.chips[POT] + (change?.chips[POT] ?? 0);
  fillWith(page.querySelector(".pot em"), String(pot));
  if (!isAsSaved(state)) fillWith(page.querySelector(".caption"), fixed && headline(served, fixed, pot));
}

/** `isAsking` says whether the tray holds the entry's questions. @type {(page: HTMLElement, state: AtTable, isAsking: boolean) => void} */
export function drawFelt(page, state, isAsking) {
  const entry = showsWaysOn(state) ? null : entryOf(state);
  page.toggleAttribute("data-unstored", pending(state).length > 0);
  if (isAsking) page.querySelector(".felt")?.classList.remove("recording", "squeezed");
  if (isAsking) page.querySelector(".lying")?.remove();
  drawHeading(page, state, entry);
  drawSeats(page, state, entry, isAsking);
  drawBand(page, state, entry);
  if (entry && state.served.saved) drawFixed(page, state, entry);
}
