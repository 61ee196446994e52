// Boards to look at, to tap and to swipe.
/* global boardView */

/** The rows and the columns that each arrow key goes. @type {Record<string, number[] | undefined>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** The pixels that a finger must travel for a swipe. */
const SWIPE = 18;

/**
 * Tells of each swipe on an element, apart from those that begin on a control. A swipe is no click.
 * @param {HTMLElement} element
 * @param {(way: number[], from: Element) => void} onSwipe It gets the rows and the columns that the finger went.
 */
export function onSwipes(element, onSwipe) {
  /** @type {PointerEvent | undefined} */
  let start;
  let hasSwiped = false;
  element.addEventListener("pointerdown", (event) => ([start, hasSwiped] = [event, false]));
  element.addEventListener("pointermove", ({ clientX, clientY, pointerId, buttons }) => {
    if (start?.pointerId !== pointerId || !buttons || !(start.target instanceof Element) || start.target.closest("#follow-controls")) return;
    const [down, right, from] = [clientY - start.clientY, clientX - start.clientX, start.target];
    if (Math.hypot(down, right) < SWIPE) return;
    [start, hasSwiped] = [undefined, true];
    onSwipe(Math.abs(down) > Math.abs(right) ? [Math.sign(down), 0] : [0, Math.sign(right)], from);
  });
  element.addEventListener("click", (event) => hasSwiped && event.detail && event.stopImmediatePropagation(), { capture: true });
}

/**
 * Gives a board a button over each cell. One of them is in the tab order, and the arrow keys go from it to the others,
 * unless the screen `keepsArrows`.
 * @param {HTMLElement} frame
 * @param {BoardData} data
 * @param {{ onTap: (cell: number) => void, keepsArrows?: boolean }} handlers
 */
function addButtons(frame, { board }, { onTap, keepsArrows }) {
  const [rows, columns] = [board.length, board[0].length];
  const cells = board.flat().map((_, cell) => {
    const button = Object.assign(document.createElement("button"), { tabIndex: cell ? -1 : 0, value: String(cell) });
    button.onclick = () => onTap(cell);
    button.onfocus = () => cells.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
    button.onkeydown = (event) => {
      const way = ARROWS[event.key];
      if (!way || keepsArrows || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const [row, column] = [Math.floor(cell / columns) + way[0], (cell % columns) + way[1]];
      if (row >= 0 && row < rows && column >= 0 && column < columns) cells[row * columns + column].focus();
    };
    return button;
  });
  for (const tile of frame.children) tile.ariaHidden = "true";
  frame.appendChild(Object.assign(document.createElement("div"), { className: "cells" })).append(...cells);
  frame.role = "group";
  return cells;
}

/**
 * A board in `holder`. It stays for as long as the size and the goal do, so that its tiles slide and it keeps the focus.
 * @param {HTMLElement} holder
 * @param {Parameters<typeof addButtons>[2]} [handlers] Without them, it is only a picture.
 * @returns {(data: BoardData, shown: number[] | Draft, marked?: number[]) => void} The function that shows a position or a draft.
 */
export function liveBoard(holder, handlers) {
  let [key, frame] = ["", holder];
  /** @type {ReturnType<typeof boardView>} */
  let show;
  /** @type {HTMLButtonElement[]} */
  let buttons = [];
  return (data, shown, marked = []) => {
    if (key !== JSON.stringify(data.goal)) {
      [key, frame] = [JSON.stringify(data.goal), Object.assign(document.createElement("div"), { className: "board", role: "img" })];
      show = boardView(frame, data);
      buttons = handlers ? addButtons(frame, data, handlers) : [];
      holder.replaceChildren(frame);
    }
    const [draft, columns] = [Array.isArray(shown) ? undefined : shown, data.board[0].length];
    const tiles = Array.isArray(shown) ? shown : [];
    if (!draft) show(tiles, marked);
    frame.classList.toggle("draft", Boolean(draft));
    if (handlers) frame.ariaLabel = "The puzzle";
    buttons.forEach((button, cell) => {
      const [text, isWrong] = [draft?.cells[cell] ?? "", draft?.wrong.includes(cell)];
      const name = draft ? (text || "Empty") + (isWrong ? ", wrong" : "") : tiles[cell] || "The gap";
      button.ariaLabel = `${name}, row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`;
      button.textContent = text;
      button.className = isWrong ? "wrong" : !draft && tiles[cell] === 0 && marked.includes(0) ? "marked" : "";
    });
  };
}
