// A device in the middle of the table can turn the far seats round. It remembers the choice.

(() => {
  const kept = shelf("localStorage", "facing");
  const { classList } = document.documentElement;
  const show = () => byId("facing")?.setAttribute("aria-pressed", classList.contains("facing"));

  classList.toggle("facing", kept.read() === true);
  onDrawn(show);
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#facing")) return;
    kept.write(classList.toggle("facing"));
    show();
  });
})();
