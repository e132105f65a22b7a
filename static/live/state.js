// What the scripts of a session's pages share.

const POLL_MS = 1000;
const POLL_PATIENCE_MS = 4000;
const PATIENCE_MS = 8000;
const RETRY_MS = 1500;
const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;
const byId = (id) => document.getElementById(id);
const page = () => byId("page");
const { session } = page().dataset;

const root = document.documentElement;
const toast = byId("toast");
// A job is a "save" of a tally, a "tap" on a pad, an "act" such as Undo, or a "refresh".
const queue = [];
let held = Number(page().dataset.version); // The latest version that this page knows of.
let behind = false; // Whether part of the page is older than that.
let announced = page().dataset.announce;
let fingerUntil = 0;
let lastTap = null;
let leavingFor = null;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const say = (text) => toast.textContent !== text && (toast.textContent = text);
const unsay = (text) => toast.textContent === text && say("");
const signal = (state) => (root.dataset.link = state ?? (behind ? "behind" : "ok"));
const tell = (name) => document.body.dispatchEvent(new Event(name, { bubbles: true }));
const hasPending = (...kinds) => queue.some((job) => kinds.includes(job.kind));
const holdsEntries = () => entered.any || Boolean(byId("dispute"));
