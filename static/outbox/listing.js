// The list of waiting rounds: their answers, why they wait, and copying or discarding them.

const waitingList = byId("waiting");

function listItem(round) {
  const item = waitingList.querySelector("template").content.cloneNode(true);
  const isElsewhere = !page().dataset.session;
  item.querySelector("h3").textContent = [isElsewhere && round.table, round.title].filter(Boolean).join(" · ");
  item.querySelector("ul").append(...round.said.map((textContent) => make("li", { textContent })));
  Object.assign(item.querySelector("a"), { href: round.url, hidden: !isElsewhere || round.url === location.pathname });
  item.querySelector("button").value = round.name;
  return item;
}

function drawList() {
  const rounds = outbox.shown();
  waitingList.querySelector("ol").replaceChildren(...rounds.map(listItem));
  const text = rounds.map((round, index) => [round.table !== rounds[index - 1]?.table && round.table, round.title, ...round.said]);
  waitingList.querySelector("textarea").value = text.map((lines) => lines.filter(Boolean).join("\n")).join("\n\n");
  byId("relink").hidden = Boolean(page().dataset.session) && document.documentElement.dataset.link !== "replaced";
  if (!rounds.length) waitingList.close();
  byId("waiting-here")?.remove();
  if (rounds.length && !page().dataset.session) {
    const textContent = waitingList.dataset.here.replace("#", rounds.length);
    byId("main").prepend(make("button", { id: "waiting-here", className: "button primary", textContent }));
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-list], #waiting-here")) {
    drawList();
    waitingList.showModal();
  } else if (target.matches("#waiting .danger")) {
    const round = outbox.find(target.value);
    if (round) outbox.discard(round);
    drawList();
    document.dispatchEvent(new Event("outbox"));
  }
});
window.addEventListener("storage", ({ key }) => {
  if (!key?.startsWith("outbox:")) return;
  drawList();
  document.dispatchEvent(new Event("outbox"));
});
drawList();
