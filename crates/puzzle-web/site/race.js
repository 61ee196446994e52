// The screen on which algorithms search the puzzle side by side.
/* global place, searches */
import { enable, part, say, sentence } from "./dom.js";
import { keyOf, shuffled } from "./puzzle.js";
import { Searcher } from "./searcher.js";
import { variants } from "./solver.js";
import { changePuzzle, go, state } from "./state.js";
import { liveBoard } from "./touch.js";

const USUAL = "astar/misplaced astar/manhattan";
const MOST = 4;
/** How long each variant may search. */
const SECONDS = 5;

/** @type {{ algorithms: Entry[], heuristics: Entry[] }} */
const { algorithms, heuristics } = JSON.parse(variants());
const searcher = new Searcher();
const [showBoard, showGoal] = ["race-board", "race-goal"].map((id) => liveBoard(part(id)));
/** What the view shows, or is about to. */
let shown = { key: "", stop() {} };

const chosen = () => (place.get("variants") ?? USUAL).split(" ").slice(0, MOST).map((it) => [...it.split("/"), "auto"].slice(0, 2));

/** @param {string[][]} all */
function choose(all) {
  go({ variants: all.map((variant) => variant.join("/")).join(" "), expansion: null });
}

/**
 * A menu of algorithms or heuristics. A link may name one with parameters, which is then on it too.
 * @param {Entry[]} entries
 * @param {string} value
 * @param {string} label
 */
function menu(entries, value, label) {
  const select = Object.assign(document.createElement("select"), { ariaLabel: label });
  const all = entries.some(({ name }) => name === value) ? entries : [{ name: value, summary: "" }, ...entries];
  select.append(...all.map(({ name, summary }) => Object.assign(new Option(name), { title: summary })));
  select.value = value;
  return select;
}

function drawChoices() {
  const [all, list] = [chosen(), part("variants")];
  const focused = [...list.querySelectorAll("select, button")].findIndex((it) => it === document.activeElement);
  list.replaceChildren(...all.map(([algorithm, heuristic], index) => {
    const menus = [menu(algorithms, algorithm, `Algorithm ${index + 1}`), menu(heuristics, heuristic, `Heuristic ${index + 1}`)];
    for (const select of menus) select.onchange = () => choose(all.map((it, at) => (at === index ? menus.map((each) => each.value) : it)));
    const remove = Object.assign(document.createElement("button"), { textContent: "×", ariaLabel: `Remove runner ${index + 1}`, disabled: all.length === 1 });
    remove.onclick = () => choose(all.filter((_, at) => at !== index));
    const row = document.createElement("li");
    row.append(...menus, remove);
    return row;
  }));
  const controls = /** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("select, button:enabled"));
  if (focused >= 0) controls[Math.min(focused, controls.length - 1)].focus();
  enable("add", all.length < MOST);
}

/** The goal as a position. The tiles that it leaves free fill its open cells, and are drawn faint. @param {BoardData} data */
function goalTiles({ goal }) {
  const free = [...goal.flat().keys()].filter((tile) => !goal.flat().includes(tile));
  return goal.flat().map((tile) => tile ?? free.pop() ?? 0);
}

async function draw() {
  const [{ puzzle }, all] = [state, chosen()];
  const key = [keyOf(puzzle), ...all].join(" ");
  if (key === shown.key) return;
  drawChoices();
  showBoard(puzzle, puzzle.board.flat());
  showGoal(puzzle, goalTiles(puzzle));
  part("small").hidden = puzzle.board.flat().length <= 9;
  shown.stop();
  shown = { key, stop: () => searcher.stop() };
  part("search").replaceChildren();
  const onFindings = (/** @type {Findings} */ { done = 0 }) => say("race-message", `Running ${all[done].join("/")}, ${done + 1} of ${all.length}…`);
  try {
    /** @type {PageData | null} */
    const data = await searcher.run("race", puzzle, { seconds: SECONDS, variants: all, onFindings });
    if (data === null) return;
    say("race-message", "");
    shown.stop = searches(part("search"), data).pause;
  } catch (error) {
    say("race-message", sentence(error));
  }
}

part("add").onclick = () => chosen().length < MOST && choose([...chosen(), ["idastar", "manhattan"]]);
part("small").onclick = () => changePuzzle({ board: shuffled("3x3", "blank-last", 16), goal: "blank-last" });

/** @type {Tab} */
export const race = {
  draw,
  leave() {
    if (searcher.isBusy) shown.key = "";
    shown.stop();
  },
  hidesStatus: () => true,
};
