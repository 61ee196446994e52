// The screen on which a puzzle is entered, corrected or shuffled, and its goal and rules are chosen.
/* global place */
import { byId, enable, part, say, sentence } from "./dom.js";
import { USUAL_GOAL, keyOf, pretty, readBoard, shuffled, sizeOf, textOf } from "./puzzle.js";
import { NO_DRAFT, changePuzzle, deal, go, refresh, state } from "./state.js";
import { liveBoard } from "./touch.js";

/** @type {Record<string, string>} */
const GOALS = { "blank-last": "with the gap last", "blank-first": "with the gap first", spiral: "into a spiral" };

const [text, ownGoal] = ["text", "own-goal"].map((id) => byId(id, HTMLTextAreaElement));
const [rows, columns, goal, metric] = ["rows", "columns", "goal", "metric"].map((id) => byId(id, HTMLSelectElement));
const sizes = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-size]"));
const show = liveBoard(part("setup-board"), { onTap: tap });

/** The tile that has been tapped, which the next tap swaps with another. @type {number | undefined} */
let held;
/** The puzzle that the fields were last filled in for. */
let filledFor = "";
let hasEntered = false;

const isNamedGoal = () => [...goal.options].some((option) => option.value === state.puzzle.goalChoice);

/** A goal that was typed fits one size alone. @param {string} size */
const goalFor = (size) => (size === sizeOf(state.puzzle) || isNamedGoal() ? state.puzzle.goalChoice : USUAL_GOAL);

/** @param {number} cell */
function tap(cell) {
  const [{ puzzle, draft }, tiles] = [state, state.puzzle.board.flat()];
  if (draft?.next) return copy(draft.cells.map((tile, at) => (at !== cell ? tile : tile ? "" : String(draft.next))));
  if (draft) return text.focus();
  const first = held;
  held = first === undefined ? tiles[cell] : undefined;
  if (first === undefined || first === tiles[cell]) return refresh();
  changePuzzle({ board: textOf(puzzle, tiles.map((tile) => (tile === first ? tiles[cell] : tile === tiles[cell] ? first : tile))) });
}

/** Keeps the tiles that have been placed. The last cell left is the gap. @param {string[]} cells */
function copy(cells) {
  if (cells.filter((tile) => !tile).length > 1) go({ copied: cells.join() }, true);
  else changePuzzle({ board: textOf(state.puzzle, cells.map(Number)) }, {}, true);
}

/** A goal that the text states wins over the one that was chosen. @param {Reading} reading */
function use(reading) {
  changePuzzle({ board: reading.boardText, goal: reading.goalText === USUAL_GOAL ? goalFor(sizeOf(reading)) : reading.goalText }, {}, true);
  say("text-fault", reading.notes.map(sentence).join(" "));
}

/**
 * The start of a board can be a smaller board. So a text is taken only if it has the chosen size or is a larger square,
 * unless it `isWhole`, as when it was pasted.
 * @param {string} typed
 * @param {boolean} isWhole
 */
function type(typed, isWhole) {
  const { board } = state.puzzle;
  let reading;
  try {
    reading = readBoard(typed, undefined, sizeOf(state.puzzle));
  } catch {
    // The draft says what is wrong.
  }
  const isLarger = reading && reading.board.length === reading.board[0].length && reading.board.flat().length > board.flat().length;
  if (reading && (isWhole || isLarger || sizeOf(reading) === sizeOf(state.puzzle))) use(reading);
  else go({ typed, copied: null }, true);
}

/** Whatever is being entered goes on at the new size. @param {string} size */
function resize(size) {
  if (size === sizeOf(state.puzzle)) return;
  const [typed, copied] = [place.get("typed"), place.get("copied") === null ? null : ""];
  deal({ board: shuffled(size, goalFor(size)), goal: goalFor(size) }, { typed, copied });
  if (typed !== null) type(typed, false);
}

text.oninput = (/** @type {Event} */ event) => {
  const { inputType, data } = /** @type {InputEvent} */ (event);
  type(text.value, /^insertFrom/.test(inputType) || (inputType === "insertText" && data === text.value && data.length > 3));
};
ownGoal.oninput = () => {
  try {
    changePuzzle({ goal: readBoard(state.puzzle.boardText, ownGoal.value, sizeOf(state.puzzle)).goalText }, {}, true);
    say("own-goal-fault", "");
  } catch (error) {
    say("own-goal-fault", `${sentence(error)} Until that is mended, the last goal holds.`);
  }
};
goal.onchange = () => {
  if (goal.value !== "own") return changePuzzle({ goal: goal.value });
  part("own-goal-field").hidden = false;
  ownGoal.focus();
};
metric.onchange = () => changePuzzle({ metric: metric.value });
// A board needs two cells.
rows.onchange = columns.onchange = () => resize(`${rows.value}x${rows.value === "1" && columns.value === "1" ? 2 : columns.value}`);
for (const button of sizes) button.onclick = () => resize(button.dataset.size ?? "");
for (const side of [rows, columns]) side.append(...Array.from({ length: 10 }, (_, index) => new Option(`${index + 1}`)));
part("shuffle").onclick = () => state.draft || deal({ board: shuffled(sizeOf(state.puzzle), state.puzzle.goalChoice) });
part("show-solution").onclick = () => (part("unsolvable").hidden ? go({ tab: "follow" }) : part("unsolvable").focus());
part("copy").onclick = () => {
  go({ copied: "" });
  part("setup-board").querySelector("button")?.focus({ preventScroll: true });
};
part("take-back").onclick = () => {
  const cells = state.draft?.cells ?? [];
  copy(cells.map((tile) => (Number(tile) === Math.max(...cells.map(Number)) ? "" : tile)));
};
part("cancel").onclick = () => go(NO_DRAFT);
part("use-typed").onclick = () => state.draft?.reading && use(state.draft.reading);

/** Fills a field that is not being typed in. @param {HTMLTextAreaElement} field @param {(number | null)[][]} cells */
function fill(field, cells) {
  field.rows = Math.max(2, cells.length);
  if (document.activeElement === field) return;
  field.value = cells.map((row) => row.map((tile) => String(tile ?? "?").padStart(2)).join(" ")).join("\n") + (cells.length === 1 ? "/" : "");
  say(`${field.id}-fault`, "");
}

function drawFields() {
  const [{ puzzle }, typed] = [state, place.get("typed")];
  const key = [keyOf(puzzle), puzzle.goalChoice, typed, Boolean(state.draft)].join();
  if (key === filledFor) return;
  [filledFor, held] = [key, undefined];
  [rows.value, columns.value] = sizeOf(puzzle).split("x");
  for (const button of sizes) button.ariaPressed = String(button.dataset.size === sizeOf(puzzle));
  metric.value = puzzle.metric;
  if (document.activeElement !== ownGoal) goal.value = isNamedGoal() ? puzzle.goalChoice : "own";
  part("own-goal-field").hidden = goal.value !== "own";
  fill(text, puzzle.board);
  fill(ownGoal, puzzle.goal);
  if (state.draft && text.value !== typed) text.value = typed ?? "";
  text.ariaInvalid = String(Boolean(state.draft?.wrong.length));
  say("text-fault", typed === null ? "" : (state.draft?.message ?? ""));
  part("other-goals").replaceChildren(...puzzle.reachableGoals.filter((it) => it !== puzzle.goalChoice).map((it) =>
    Object.assign(document.createElement("button"), { textContent: `Solve it ${GOALS[it]}`, onclick: () => changePuzzle({ goal: it }) })));
}

/** @type {Tab} */
export const setup = {
  draw() {
    const { puzzle, draft } = state;
    hasEntered ||= Boolean(draft);
    drawFields();
    show(puzzle, draft ?? puzzle.board.flat(), held === undefined ? [] : [held]);
    if (held !== undefined) say("detail", `Now tap the tile to swap ${held || "the gap"} with.`);
    [part("usual-actions").hidden, part("draft-actions").hidden] = [Boolean(draft), !draft];
    [part("take-back").hidden, part("use-typed").hidden] = [!draft?.next, !draft?.reading];
    enable("shuffle", !draft);
    say("use-typed", draft?.reading ? `Use it as ${pretty(sizeOf(draft.reading))}` : "");
    part("unsolvable").hidden = Boolean(draft) || puzzle.whyUnsolvable === null;
    say("why", puzzle.whyUnsolvable ?? "");
    say("show-solution", puzzle.whyUnsolvable === null ? "Show solution" : "Why not?");
    // Once the user has a puzzle of their own, the next thing to do is to solve it.
    [part("copy").className, part("show-solution").className] = hasEntered ? ["", "primary"] : ["primary", ""];
  },
  leave() {
    held = undefined;
  },
};
