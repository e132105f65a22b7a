// What the server has said ahead of time about the coming rounds: who sits where, and their forms.

const ahead = (() => {
  const MOST_SESSIONS = 3;
  const kept = shelf("localStorage", "ahead");
  const lastPlace = shelf("localStorage", "place");
  let unstored = null;
  let askedFor = null;

  const others = () => (kept.read() ?? []).filter((each) => each.log !== log);
  const known = () => unstored ?? kept.read()?.find((each) => each.log === log);
  const keep = (news) => (unstored = kept.write([news, ...others()].slice(0, MOST_SESSIONS)) === null ? news : null);

  function roundAt({ rounds, first, repeatsFrom }, number) {
    const index = number - first;
    if (repeatsFrom === null || index < rounds.length) return rounds[index];
    return rounds[repeatsFrom + ((index - repeatsFrom) % (rounds.length - repeatsFrom))];
  }

  return {
    /** Waiting rounds were numbered by what is known, so that stays until they are stored. */
    async renew() {
      const mark = served.dataset.ahead;
      if (!mark || mark === askedFor || known()?.mark === mark || (known() && outbox.all().length)) return;
      askedFor = mark;
      const answer = await request({ url: `${session}/ahead` });
      if (answer?.status === 200) keep({ ...JSON.parse(answer.text), log, picks: {} });
      else askedFor = null;
    },

    forget() {
      kept.write(others());
      lastPlace.clear();
    },

    /** Null if nothing is known. Past the last round, it has no `seats`. */
    round(number, mark) {
      const news = known();
      if (!news || news.mark !== mark || !(number >= news.first)) return null;
      const { html, people, picks } = news;
      const round = { html, people, ...roundAt(news, number) };
      if (!round.choices?.length) return round;
      const isBefore = ([earlier]) => earlier < number && roundAt(news, earlier).place === round.place;
      const taken = Object.entries(picks).filter(isBefore).map(([, key]) => key);
      const choices = round.choices.filter((key) => !taken.includes(key));
      return { ...round, choices, contract: choices.length > 1 ? choices.find((key) => key === picks[number]) : choices[0] };
    },

    pick: (number, key) => known() && keep({ ...known(), picks: { ...known().picks, [number]: key } }),

    /** The page that is kept for a reload can be older than the last one seen. */
    notePlace: ({ number, ahead: mark, version }) => number && lastPlace.write({ log, number: Number(number), mark, version }),
    placeAfter({ number, ahead: mark, version }) {
      const last = lastPlace.read();
      const isLater = last?.log === log && Number(last.version) > version;
      return isLater && (last.number !== Number(number) || last.mark !== mark) ? last : null;
    },
  };
})();
