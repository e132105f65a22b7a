// No page can be drawn with a file chosen, so the file is sent without leaving this one.
"use strict";
document.addEventListener("submit", async (event) => {
  const form = event.target;
  const chosen = form.querySelector("[type=file]");
  if (!chosen?.files.length) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  if (chosen.files[0].size > chosen.dataset.most) return mention(chosen.dataset.tooLarge);
  form.ariaBusy = "true";
  const body = new FormData(form, event.submitter);
  const response = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } }).catch(() => null);
  const [kind, next] = ["Lorum-Answer", "HX-Redirect"].map((name) => response?.headers.get(name));
  form.ariaBusy = null;
  if (next) return location.assign(next);
  if (!kind) return mention(byId("toast").dataset.unsent);
  const text = await response.text();
  if (kind !== "page") return mention(text);
  page().outerHTML = text;
  page().querySelector("[type=file]")?.replaceWith(chosen);
  document.dispatchEvent(new Event("drawn"));
});
