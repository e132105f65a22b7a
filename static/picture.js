// The picture of a closed evening. It is copied from the page at the tap, so it is never out of
// date, and drawn without waiting, since the share sheet opens only while the tap is fresh.
"use strict";
{
  const [WIDTH, MARGIN, SCALE] = [400, 20, 2.7];
  const [ROW, PODIUM] = [40, 170];
  const [CREAM, QUIET, GOLD, INK, SHADE] = ["#fbf6e8", "#c6d8cb", "#efb94f", "#17281f", "#0005"];
  const INNER = WIDTH - 2 * MARGIN;
  const token = (element, name) => getComputedStyle(element).getPropertyValue(name);
  const wordsOf = (element) => element?.textContent.trim().replace(/\s+/g, " ") ?? "";

  function setFont(pen, size, bold, family = "--sans") {
    pen.font = `${bold ? 700 : 400} ${size}px ${token(document.body, family)}`;
  }

  /** Too long a text gets smaller, and in the end narrower, but is never cut. */
  function write(pen, text, x, y, { size = 14, bold, family, colour = CREAM, align = "center", room = INNER } = {}) {
    setFont(pen, size, bold, family);
    setFont(pen, Math.max(10, size * Math.min(1, room / pen.measureText(text).width)), bold, family);
    Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "alphabetic" });
    pen.fillText(text, x, y, room);
  }

  function wrapped(pen, text) {
    const lines = [];
    for (const word of text.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length && pen.measureText(longer).width <= INNER) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  }

  function box(pen, colour, x, y, width, height, corners) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, width, height, corners);
    pen.fill();
  }

  function disc(pen, { tint, mark }, x, y, radius) {
    box(pen, SHADE, x - radius - 1, y - radius - 1, 2 * radius + 2, 2 * radius + 2, radius + 1);
    box(pen, tint, x - radius, y - radius, 2 * radius, 2 * radius, radius);
    write(pen, mark, x, y + radius * 0.4, { size: radius * 1.1, bold: true, colour: INK });
  }

  const ranked = (item) => ({
    place: Number(wordsOf(item.querySelector("i"))),
    name: item.querySelector("a").title,
    mark: item.querySelector("[data-initial]").dataset.initial,
    tint: token(item, "--tint"),
    result: wordsOf(item.querySelector("b")),
    average: item.dataset.average ?? "",
    isOnStep: item.matches(".step"),
  });

  function drawPodium(pen, players, floor) {
    const width = (INNER + 6) / players.length - 6;
    players.forEach((player, index) => {
      const [left, top] = [MARGIN + index * (width + 6), floor - 122 + 17 * player.place];
      const [x, colour, room] = [left + width / 2, player.place === 1 ? INK : CREAM, width - 4];
      box(pen, player.place === 1 ? GOLD : SHADE, left, top, width, floor - top, [10, 10, 0, 0]);
      disc(pen, player, x, top - 43, 16);
      write(pen, player.name, x, top - 8, { size: 15, room });
      write(pen, player.result, x, top + 25, { size: 21, bold: true, colour, room });
      write(pen, `${player.place}.${player.average && ` ${player.average}`}`, x, floor - 8, { family: "--serif", colour, room });
    });
  }

  function drawRow(pen, player, top) {
    const [y, colour] = [top + 24, player.place === 1 ? INK : CREAM];
    box(pen, player.place === 1 ? GOLD : SHADE, MARGIN, top, INNER, ROW - 4, 10);
    write(pen, `${player.place}.`, MARGIN + 18, y, { family: "--serif", colour });
    disc(pen, player, MARGIN + 48, top + 18, 12);
    write(pen, [player.name, player.average].filter(Boolean).join(" · "), MARGIN + 68, y, { size: 16, colour, align: "left", room: INNER - 150 });
    write(pen, player.result, WIDTH - MARGIN - 10, y, { size: 18, bold: true, colour, align: "right", room: 66 });
  }

  /** In the felt's colours, whether the page is light or dark. */
  function drawChart(pen, chart) {
    for (const shape of chart.querySelectorAll("line, polyline, rect, circle, text")) {
      const at = (name) => Number(shape.getAttribute(name));
      const colour = token(shape, "--tint") || (shape.matches(".grid, rect") ? "#fff3" : QUIET);
      Object.assign(pen, { strokeStyle: colour, lineWidth: shape.matches("polyline") ? 2.25 : 1, lineJoin: "round" });
      if (shape.matches("polyline")) pen.stroke(new Path2D(`M${shape.getAttribute("points")}`));
      else if (shape.matches("line")) pen.stroke(new Path2D(`M${at("x1")},${at("y1")} ${at("x2")},${at("y2")}`));
      else if (shape.matches("rect")) box(pen, colour, at("x"), at("y"), at("width"), at("height"), 0);
      else if (shape.matches("circle")) box(pen, colour, at("cx") - at("r"), at("cy") - at("r"), 2 * at("r"), 2 * at("r"), at("r"));
      else {
        const align = { end: "right", middle: "center" }[shape.getAttribute("text-anchor")] ?? "left";
        write(pen, wordsOf(shape), at("x"), at("y"), { size: 13, bold: shape.matches(".curve *"), colour, align });
      }
    }
  }

  function drawEvening() {
    const canvas = document.createElement("canvas");
    const pen = canvas.getContext("2d");
    const find = (selector) => document.querySelector(selector);
    const players = [...document.querySelectorAll("#result li")].map(ranked);
    const [steps, rows] = [true, false].map((wanted) => players.filter(({ isOnStep }) => isOnStep === wanted));
    const chart = find("#course .chart");
    const drawn = chart.viewBox.baseVal;
    setFont(pen, 14);
    const details = wrapped(pen, wordsOf(find("#result .unit")));
    setFont(pen, 28, true, "--serif");
    const verdict = wrapped(pen, wordsOf(find("#result .grand")));

    const detailsTop = 62 + 34 * verdict.length;
    const floor = detailsTop + 19 * details.length + (steps.length ? PODIUM : 0);
    const chartTop = floor + ROW * rows.length + 16;
    const height = chartTop + drawn.height + 84;
    Object.assign(canvas, { width: Math.round(WIDTH * SCALE), height: Math.round(height * SCALE) });
    pen.scale(SCALE, SCALE);
    const felt = pen.createRadialGradient(WIDTH / 2, 180, 0, WIDTH / 2, 180, 460);
    felt.addColorStop(0, "#22654a");
    felt.addColorStop(1, "#123526");
    box(pen, felt, 0, 0, WIDTH, height + 1, 0);

    write(pen, wordsOf(find("h1")), WIDTH / 2, 34, { size: 16, bold: true, colour: GOLD });
    verdict.forEach((line, index) => write(pen, line, WIDTH / 2, 70 + 34 * index, { size: 28, bold: true, family: "--serif" }));
    details.forEach((line, index) => write(pen, line, WIDTH / 2, detailsTop + 19 * index, { colour: QUIET }));
    drawPodium(pen, steps, floor);
    rows.forEach((player, index) => drawRow(pen, player, floor + 6 + ROW * index));
    box(pen, SHADE, MARGIN, chartTop, INNER, drawn.height + 46, 12);
    write(pen, wordsOf(find("#course h2")), WIDTH / 2, chartTop + 24, { bold: true, room: INNER - 20 });
    write(pen, "Lórum Companion", WIDTH / 2, height - 14, { size: 13, family: "--serif", colour: QUIET });
    pen.translate((WIDTH - drawn.width) / 2, chartTop + 38);
    drawChart(pen, chart);
    return canvas;
  }

  function save(file) {
    if (isOnHomeScreen) return sendToSafari();
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  document.addEventListener("click", async ({ target, detail }) => {
    const button = target.closest("[data-picture]");
    if (!button || detail > 1) return;
    const bytes = Uint8Array.from(atob(drawEvening().toDataURL("image/png").split(",")[1]), (char) => char.charCodeAt(0));
    const file = new File([bytes], button.dataset.picture, { type: "image/png" });
    if (!navigator.canShare?.({ files: [file] })) return save(file);
    try {
      await navigator.share({ files: [file] });
    } catch ({ name }) {
      // These two mean that the player closed the sheet, or that it is open already.
      if (name !== "AbortError" && name !== "InvalidStateError") save(file);
    }
  });
}
