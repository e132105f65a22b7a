// The words on the Save button, which htmx fetches.

/** The Save button must not name a result that the form no longer gives. */
function dropPreview() {
  const said = byId("preview")?.firstElementChild;
  said?.replaceChildren(byId("preview").dataset.plain);
  said?.classList.remove("ready");
  byId("outcome")?.replaceChildren();
}

document.addEventListener("input", ({ target }) => target.form?.querySelector(".ready") && dropPreview());
for (const type of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(type, dropPreview);
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.detail.xhr.getResponseHeader(ANSWER) === "page") return;
  event.preventDefault();
  dropPreview();
});
document.addEventListener("DOMContentLoaded", () => entered.any && tell("refreshed"));
