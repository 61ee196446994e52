"use strict";

/**
 * Compares two texts piece by piece, and the numbers in them by value: 1.25 comes before 1.5.
 * @param {string} one
 * @param {string} other
 */
function compareTexts(one, other) {
  const [ours, theirs] = [one, other].map((text) => text.split(/(\d+(?:\.\d+)?)/));
  // Every other piece is a number.
  const differences = ours.slice(0, theirs.length).map((piece, index) =>
    index % 2 ? Number(piece) - Number(theirs[index]) : piece.localeCompare(theirs[index], "en"));
  return differences.find(Boolean) ?? ours.length - theirs.length;
}

/**
 * Sorts a table by one column, the other way round each time. Cells without a number go last.
 * @param {HTMLTableCellElement} heading
 */
function sortBy(heading) {
  const table = heading.closest("table");
  const sense = heading.ariaSort === "ascending" ? -1 : 1;
  table.querySelectorAll("th").forEach((other) => other.removeAttribute("aria-sort"));
  heading.ariaSort = sense > 0 ? "ascending" : "descending";

  /** @type {(one: HTMLElement, other: HTMLElement) => number} */
  const compare = heading.classList.contains("number")
    ? ({ dataset: one }, { dataset: other }) =>
        Number("value" in other) - Number("value" in one) || sense * (one.value - other.value) || 0
    : (one, other) => sense * compareTexts(one.textContent, other.textContent);
  const body = table.tBodies[0];
  const column = heading.cellIndex;
  body.append(...[...body.rows].sort((one, other) => compare(one.cells[column], other.cells[column])));
}

document.querySelectorAll("th").forEach((heading) => heading.addEventListener("click", () => sortBy(heading)));

/** Shows the hint above each table that is wider than the page. */
function showHints() {
  for (const box of document.querySelectorAll(".scroll")) {
    box.previousElementSibling.hidden = box.scrollWidth <= box.clientWidth;
  }
}

showHints();
addEventListener("resize", showHints);
addEventListener("toggle", showHints, { capture: true });

/** @param {Element} button */
function toggle(button) {
  button.ariaPressed = String(button.ariaPressed !== "true");
  return button.ariaPressed === "true";
}

for (const button of document.querySelectorAll(".enlarge")) {
  button.addEventListener("click", () => {
    button.closest("figure").classList.toggle("large", toggle(button));
    button.scrollIntoView({ block: "nearest" });
  });
}

/**
 * Lets a reader pick out some series in every plot, by their buttons or by clicking them. The others fade.
 * @param {Element} picker
 */
function offerPicking(picker) {
  const series = [...document.querySelectorAll("[data-series]")];
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  const update = () => {
    const picked = [...buttons.keys()].filter((name) => buttons.get(name).ariaPressed === "true");
    for (const each of series) {
      each.classList.toggle("faded", picked.length > 0 && !picked.includes(each.getAttribute("data-series")));
    }
  };
  for (const each of series) {
    const name = each.getAttribute("data-series");
    if (!buttons.has(name)) {
      const button = picker.appendChild(document.createElement("button"));
      Object.assign(button, { textContent: name, ariaPressed: "false" });
      button.addEventListener("click", () => (toggle(button), update()));
      buttons.set(name, button);
    }
    each.addEventListener("click", () => buttons.get(name).click());
  }
}

offerPicking(document.querySelector(".picker"));

/** The pixels of a table's columns on the screen that fit across a sheet of paper. */
const PAPER_WIDTH = 880;

/**
 * Copies of a table that each fit the paper. Each has the first column, and some of the others.
 * @param {HTMLTableElement} table
 */
function printableParts(table) {
  const widths = [...table.rows[0].cells].map((cell) => cell.offsetWidth);
  /** @type {number[][]} */
  const parts = [];
  for (let column = 1, room = 0; column < widths.length; room -= widths[column++]) {
    if (widths[column] > room) {
      parts.push([0]);
      room = PAPER_WIDTH - widths[0];
    }
    parts.at(-1).push(column);
  }
  return parts.map((columns) => {
    const copy = /** @type {HTMLTableElement} */ (table.cloneNode(true));
    for (const row of copy.rows) row.replaceChildren(...columns.map((column) => row.cells[column]));
    copy.className = "printed";
    return copy;
  });
}

addEventListener("beforeprint", () => {
  document.querySelectorAll(".printed").forEach((copy) => copy.remove());
  document.querySelectorAll(".scroll").forEach((box) => box.after(...printableParts(box.querySelector("table"))));
});
