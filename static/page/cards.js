// No more cards are ticked than a trick or a hand holds, and no card in two hands.

(() => {
  function limitCards(form) {
    const ticked = [...form.querySelectorAll(".cards :checked")].map((box) => box.value);
    for (const hand of form.querySelectorAll(".cards[data-most]")) {
      const full = hand.querySelectorAll(":checked").length >= hand.dataset.most;
      for (const box of hand.querySelectorAll("input:not(:disabled), input[data-barred]")) {
        box.disabled = !box.checked && (full || ticked.includes(box.value));
        box.toggleAttribute("data-barred", box.disabled);
      }
    }
  }

  const drawAll = () => [...document.forms].forEach(limitCards);
  for (const type of ["input", "change"]) document.addEventListener(type, drawAll);
  onDrawn(drawAll);
})();
