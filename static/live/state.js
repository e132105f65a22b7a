// What the scripts of a session's pages share.

const ANSWER = "Lorum-Answer"; // The header by which the app's answers are known: "page" or "text".
const { session, outbox: log } = page().dataset;
const root = document.documentElement;
const toast = byId("toast");
// A job is a "save" of the tally on show, a "post" of one that has waited, a "tap" on a pad, an
// "act" such as Undo, or a "refresh".
const queue = [];
let held = Number(page().dataset.version); // The latest version that this page knows of.
let behind = false; // Whether part of the page is older than that.
let served = page().cloneNode(true); // The last page as the server drew it.
let refused = null; // The oldest waiting round, if the server would not store it.
let isUnheard = false; // Whether the latest poll went unanswered.
let fingerUntil = 0;
let leavingFor = null;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const signal = (state) => (root.dataset.link = state ?? (behind ? "behind" : "ok"));
const tell = (name) => document.body.dispatchEvent(new Event(name, { bubbles: true }));
const hasPending = (...kinds) => queue.some((job) => kinds.includes(job.kind));
const holdsEntries = () => entered.any || Boolean(byId("unsaved"));
const isCutOff = () => ["lost", "replaced", "deleted"].includes(root.dataset.link);
const pageIn = ({ text }) => new DOMParser().parseFromString(text, "text/html").getElementById("page");
