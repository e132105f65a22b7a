// What the scripts of a session's pages share.

const ANSWER = "Lorum-Answer"; // The header by which the app's answers are known: "page" or "text".
const { session } = page().dataset;
const root = document.documentElement;
const toast = byId("toast");
const outbox = shelf("localStorage", `outbox:${session}`);
// A job is a "save" of a tally, a "tap" on a pad, an "act" such as Undo, or a "refresh".
const queue = [];
let held = Number(page().dataset.version); // The latest version that this page knows of.
let behind = false; // Whether part of the page is older than that.
let fingerUntil = 0;
let leavingFor = null;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const signal = (state) => (root.dataset.link = state ?? (behind ? "behind" : "ok"));
const tell = (name) => document.body.dispatchEvent(new Event(name, { bubbles: true }));
const hasPending = (...kinds) => queue.some((job) => kinds.includes(job.kind));
const holdsEntries = () => entered.any || Boolean(byId("dispute"));
