// Buttons that copy an account, an amount or a link.

const COPIED_MS = 2000;

/** Plain http has no navigator.clipboard, and this works everywhere. */
function copyText(text) {
  const box = make("textarea", { value: text, readOnly: true, className: "unseen" });
  document.body.append(box);
  box.select();
  box.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  box.remove();
  return isCopied;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (button?.matches("[data-share]") && navigator.share) return navigator.share({ text: button.dataset.copy }).catch(() => {});
  if (!button || !copyText(button.dataset.copy)) return;
  button.focus();
  const said = button.matches("[data-share]") ? button.dataset.done : `${button.dataset.done}: ${button.dataset.copy}`;
  say(said);
  setTimeout(() => unsay(said), COPIED_MS);
});
