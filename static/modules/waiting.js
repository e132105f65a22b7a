// For Home and error pages: the rounds that wait on this phone, whatever their session.

import { closeAside, showList, startAnew } from "./aside.js";
import { button, byId, hit } from "./dom.js";
import { discarded } from "./outbox.js";
import { begun } from "./state.js";
import { readOutbox, writeOutbox, writeTable } from "./storage.js";
import { say } from "./words.js";

const wanted = () => readOutbox().filter((each) => !each.isWithdrawn);
const list = () => showList(wanted(), { isElsewhere: true, canRelink: true });

function offer() {
  const count = wanted().filter(({ act }) => !act).length;
  byId("waiting-here")?.remove();
  if (count) byId("main").prepend(button("list", { id: "waiting-here", class: "button primary" }, say("waitingHere", { count })));
  else closeAside();
}

document.addEventListener("click", (event) => {
  const { dataset, value = "" } = hit(event, "button[data-act]") ?? {};
  const waiting = readOutbox();
  const { log, url } = waiting.find(({ name }) => name === value) ?? {};
  if (dataset?.act === "anew") startAnew(wanted().filter((each) => each.url === url), byId("words").dataset.token);
  if (dataset?.act === "discard") {
    writeOutbox(waiting, discarded(begun({ waiting }), value).waiting);
    if (!wanted().some((each) => each.log === log)) writeTable(log, null);
    offer();
  }
  if (dataset?.act === "list" || dataset?.act === "discard") list();
});
window.addEventListener("storage", offer);
offer();
