// The rounds that this phone has saved and the server has not yet stored. Each has its own place in
// the browser's storage, so that two tabs never overwrite each other's.

const outbox = (() => {
  const unstored = new Map(); // Those that the storage had no room for.
  const place = (name) => shelf("localStorage", name);

  function read(name) {
    const round = place(name).read();
    if (!round?.kind) return round;
    // The first release kept one form a session, under its link.
    const answers = round.values.filter(([field, value]) => value && !/^(csrf_token|key|seen|turn)$/.test(field));
    return { name, url: name.replace("outbox:", ""), order: 0, values: round.values, said: answers.map((each) => each.join(": ")) };
  }

  /** Oldest first: this session's, or on other pages those of every session. */
  function all() {
    const { outbox: log, session } = page().dataset;
    const stored = place().names()?.filter((name) => name.startsWith("outbox:") && !unstored.has(name)) ?? [];
    return [...stored.map(read), ...unstored.values()]
      .filter((round) => round && (!log || round.log === log || round.url === session))
      .sort((one, other) => one.order - other.order);
  }

  function put(round) {
    unstored.delete(round.name);
    if (place(round.name).write(round) === null) unstored.set(round.name, round);
  }

  function remove({ name }) {
    unstored.delete(name);
    place(name).clear();
  }

  return {
    all,
    put,
    remove,
    find: (name) => all().find((round) => round.name === name),
    shown: () => all().filter((round) => !round.isWithdrawn),
    get isAtRisk() {
      return unstored.size > 0;
    },
    /** One that was sent with no answer may have been stored, so the server must hear of this. */
    discard: (round) => (round.isUnanswered ? put({ ...round, isWithdrawn: true, said: [], table: "" }) : remove(round)),
  };
})();
