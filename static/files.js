// On an iPhone's home screen, a download covers the app with a preview that has no way back.
// There, the links and forms marked `data-file` hand their file to the share sheet instead.
"use strict";
const isOnHomeScreen = navigator.standalone && navigator.maxTouchPoints > 0; // Not a Mac's Dock.
const fileWords = document.currentScript.dataset;

/** Plain http has no share sheet. */
function sendToSafari() {
  copyText(location.href);
  mention(fileWords.safari);
}

if (isOnHomeScreen) {
  const FRESH_MS = 20_000;
  let fetched = null; // Safari opens the sheet only just after a tap, so a slow file needs two.

  async function fetchFile(source) {
    const sent = source.matches("form") ? { method: "POST", body: new URLSearchParams(new FormData(source)) } : {};
    const response = await fetch(source.href ?? source.action, sent);
    const header = response.headers.get("Content-Disposition");
    if (response.status >= 500) throw new Error(response.statusText);
    if (!header) return location.assign(response.url); // A page, which says why there is no file.
    const [, name] = header.match(/filename\*=UTF-8''([^;]+)/) ?? header.match(/filename="?([^";]+)/);
    const blob = await response.blob();
    return new File([blob], decodeURIComponent(name), { type: blob.type.split(";")[0] });
  }

  async function share(source) {
    const isFresh = fetched?.source === source && Date.now() - fetched.at < FRESH_MS;
    const file = isFresh ? fetched.file : await fetchFile(source).catch(() => mention(fileWords.failed));
    fetched = null;
    if (!file) return;
    if (!navigator.canShare({ files: [file] })) return sendToSafari();
    await navigator.share({ files: [file] }).catch(({ name }) => {
      if (name !== "NotAllowedError") return; // The player closed the sheet, or it is open already.
      fetched = { source, file, at: Date.now() };
      mention(fileWords.again);
    });
  }

  document.addEventListener("click", (event) => {
    const source = event.target.closest("[data-file]");
    if (!source) return;
    event.preventDefault();
    if (navigator.share) share(source);
    else sendToSafari();
  });
}
