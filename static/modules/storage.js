// What the browser keeps: waiting rounds, the last tables, and the round that is being entered.

/** @import { Ahead, Waiting } from "./types.js" */
/** @typedef {{ html?: string, ahead?: Ahead | null, isClosed?: boolean, at?: number }} Table */

const MOST_TABLES = 3;
/** @type {Map<string, Waiting>} Those that the storage had no room for. */
const unstored = new Map();

/**
 * Storage can be switched off or full. What it should have held then lives in the page alone.
 * @type {<T>(kind: "localStorage" | "sessionStorage", use: (items: Storage) => T) => T | null}
 */
function attempt(kind, use) {
  try {
    return use(window[kind]);
  } catch {
    return null;
  }
}

/** @type {(key: string, kind?: "localStorage" | "sessionStorage") => any} */
export const read = (key, kind = "localStorage") => attempt(kind, (items) => JSON.parse(items.getItem(key) ?? "null"));

/** Null takes it away. Says whether that worked. @type {(key: string, value: unknown, kind?: "localStorage" | "sessionStorage") => boolean} */
export const write = (key, value, kind = "localStorage") =>
  attempt(kind, (items) => (value === null ? items.removeItem(key) : items.setItem(key, JSON.stringify(value)))) !== null;

/** @param {string} prefix */
const keysFrom = (prefix) => attempt("localStorage", Object.keys)?.filter((key) => key.startsWith(prefix)) ?? [];

/** @type {(name: string) => Waiting | null} */
function waitingAt(name) {
  const kept = read(name);
  if (!kept?.kind) return kept;
  // The first release kept one form a session, under its link.
  const answers = kept.values.filter((/** @type {string[]} */ [field, value]) => value && !/^(csrf_token|key|seen|turn)$/.test(field));
  const said = answers.map((/** @type {string[]} */ each) => each.join(": "));
  return { name, url: name.replace("outbox:", ""), order: 0, number: 0, values: kept.values, said };
}

/**
 * Oldest first: one session's, or with none given those of every session. Each has its own place in
 * the storage, so that two tabs never overwrite each other's.
 * @type {(log?: string, url?: string) => Waiting[]}
 */
export const readOutbox = (log, url) =>
  [...keysFrom("outbox:").filter((name) => !unstored.has(name)).map(waitingAt), ...unstored.values()]
    .flatMap((each) => (each && (!log || each.log === log || each.url === url) ? [each] : []))
    .sort((one, other) => one.order - other.order);

/** @type {(before: Waiting[], after: Waiting[]) => void} */
export function writeOutbox(before, after) {
  for (const each of after.filter((one) => !before.includes(one))) {
    unstored.delete(each.name);
    if (!write(each.name, each)) unstored.set(each.name, each);
    if (each.hasWaited) navigator.storage?.persist?.().catch(() => {});
  }
  for (const { name } of before.filter((one) => !after.some((each) => each.name === one.name))) {
    unstored.delete(name);
    write(name, null);
  }
}

export const isAtRisk = () => unstored.size > 0;

/** @type {(log?: string) => Table} */
export const readTable = (log) => read(`table:${log}`) ?? {};

/** The last few sessions are kept, and any whose rounds wait. Null forgets it. @type {(log: string | undefined, news: Table | null) => void} */
export function writeTable(log, news) {
  const isNew = news && !readTable(log).at;
  write(`table:${log}`, news && { ...readTable(log), ...news, at: Date.now() });
  if (!isNew) return;
  const older = keysFrom("table:").sort((one, other) => read(other).at - read(one).at).slice(MOST_TABLES);
  const waitedFor = readOutbox().map((each) => `table:${each.log}`);
  for (const key of [...older, "ahead", "place"]) if (!waitedFor.includes(key)) write(key, null);
}
