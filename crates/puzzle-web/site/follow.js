// The screen that goes through a solution a move at a time. Once a move has been shown, someone may be making it, so
// that solution stays. It goes into the address too, since another search of the same puzzle may end with another.
/* global movesOf, number, place */
import { byId, enable, onKeys, part, say } from "./dom.js";
import { costOf, priced, replay, rerouted, solves } from "./moves.js";
import { keyOf, textOf } from "./puzzle.js";
import { Searcher } from "./searcher.js";
import { go, state } from "./state.js";
import { liveBoard, onSwipes } from "./touch.js";

/** How long each search for a better way on may take. */
const SECONDS = 3;
/** The way that a tile goes for each move of the blank. @type {Record<string, string[]>} */
const WAYS = { u: ["down", "↓"], d: ["up", "↑"], l: ["right", "→"], r: ["left", "←"] };

const [show, slider, searcher] = [liveBoard(part("follow-board")), byId("position", HTMLInputElement), new Searcher()];
/** Other solutions of the puzzle of that key, which share their first moves with the one that is followed. */
let found = { key: "", ways: /** @type {string[]} */ ([]), searchedFrom: "", isSettled: false };
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let awake;

/** The moves that have been made and those that are left, once there is a solution to follow. */
function progress() {
  const moves = place.get("moves");
  // Moves from a link are trusted only if they solve the puzzle.
  if (moves === null || !solves(state.puzzle, moves)) return undefined;
  const made = Math.max(0, parseInt(place.get("move") ?? "") || 0);
  return { made: moves.slice(0, made), left: moves.slice(made) };
}

/** @param {number} by 1 for the next move, or -1 for the one before. */
function step(by) {
  const [now, { best }] = [progress(), state.solving];
  if (!now) return void (best && by > 0 && go({ moves: best.moves, move: null }, true));
  const move = by > 0 ? movesOf(state.puzzle, now.left)[0] : movesOf(state.puzzle, now.made).at(-1);
  go({ move: now.made.length + by * (move?.length ?? 0) || null }, true);
}

/** Searches on from where the user is, unless nothing better can be found. @param {string} made */
async function lookForBetter(made) {
  const [{ puzzle, solving }, mine] = [state, found];
  if (searcher.isBusy || solving.isBusy || mine.isSettled || mine.searchedFrom === made) return;
  mine.searchedFrom = made;
  const boardText = textOf(puzzle, replay(puzzle, made)?.tiles ?? []);
  /** @type {Findings | null} */
  const result = await searcher.run("solve", { ...puzzle, boardText }, { seconds: SECONDS }).catch(() => null);
  if (result?.moves == null || mine !== found) return;
  [mine.ways, mine.isSettled] = [[...mine.ways.slice(-3), made + result.moves], result.cost === result.lower_bound];
  follow.draw();
}

/** Offers the best way on that is known, if it beats what is left. @param {{ made: string, left: string }} now */
function offerBetter({ made, left }) {
  const { puzzle, solving } = state;
  if (found.key !== keyOf(puzzle)) found = { key: keyOf(puzzle), ways: [], searchedFrom: "", isSettled: false };
  const whole = costOf(puzzle, made + left);
  const others = [...found.ways, solving.best?.moves ?? made + left].map((way) => made + rerouted(made, way));
  const best = others.reduce((one, other) => (costOf(puzzle, other) < costOf(puzzle, one) ? other : one));
  const saving = whole - costOf(puzzle, best);
  Object.assign(part("better"), { hidden: saving <= 0 || !left, onclick: () => go({ moves: best }, true) });
  say("better", `Switch to a better way: saves ${priced(saving, puzzle.metric)}`);
  if (whole > solving.bound && left) lookForBetter(made);
}

/** The tiles that a move slides, and their way. @param {number[]} tiles @param {string} move */
function cue(tiles, move) {
  const [word, arrow] = WAYS[move[0]] ?? [];
  const key = `${place.get("move")} ${tiles} ${word}`;
  if (part("cue").dataset.key === key) return;
  const badges = tiles.map((tile) => Object.assign(document.createElement("b"), { textContent: String(tile) }));
  const sign = Object.assign(document.createElement("i"), { textContent: arrow, ariaHidden: "true" });
  part("cue").replaceChildren(...(move ? ["Slide ", ...badges.flatMap((it) => [it, " "]), `${word} `, sign] : ["Solved!"]));
  part("cue").dataset.key = key;
  part("cue").style.setProperty("--tiles", String(tiles.length));
}

/** A browser lets go of the lock whenever the page is hidden, and may refuse it, as when the battery is low. */
function keepAwake() {
  awake = document.hidden ? undefined : (awake ?? navigator.wakeLock?.request("screen").catch(() => undefined));
}

/** @type {Tab} */
export const follow = {
  draw() {
    const [{ puzzle, solving }, now] = [state, progress()];
    if (!now && solving.best && !solving.isBusy) return step(1);
    keepAwake();
    const [made, left] = [now?.made ?? "", now?.left ?? ""].map((moves) => movesOf(puzzle, moves));
    const next = left[0] ?? "";
    const tiles = replay(puzzle, made.join("") + next)?.slid.slice(now?.made.length) ?? [];
    show(puzzle, replay(puzzle, made.join(""))?.tiles ?? [], tiles);
    [part("cue").hidden, slider.hidden, part("better").hidden] = [!now, !now, !now || part("better").hidden];
    part("follow").dataset.way = next[0] ?? "";
    part("follow-board").classList.toggle("solved", Boolean(now) && !next);
    say("next", now ? "Next" : "Start now");
    enable("next", now ? Boolean(next) : Boolean(solving.best));
    enable("back", made.length > 0);
    if (!now) return say("progress", solving.best ? "Wait a little for a shorter solution, or start now." : "");

    cue(tiles, next);
    const all = made.length + left.length;
    const isShortest = costOf(puzzle, now.made + now.left) === solving.bound;
    const note = !made.length && next ? "Tap anywhere to go on." : isShortest ? "No way is better." : "";
    say("progress", `${next ? `Move ${number(made.length + 1)} of ${number(all)}` : `That took ${priced(all, "single")}`}. ${note}`);
    Object.assign(slider, { max: String(all), value: String(made.length) });
    slider.oninput = () => go({ move: [...made, ...left].slice(0, slider.valueAsNumber).join("").length || null }, true);
    offerBetter(now);
  },
  leave() {
    searcher.stop();
    awake?.then((lock) => lock?.release());
    awake = undefined;
  },
  hidesStatus: () => progress() !== undefined,
};

const isShown = () => !part("follow").hidden;
onSwipes(part("follow"), () => step(1));
part("follow").addEventListener("click", ({ target }) => target instanceof Element && !target.closest("#follow-controls") && step(1));
part("next").onclick = () => step(1);
part("back").onclick = () => step(-1);
onKeys(isShown, (key) => step(key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1));
document.addEventListener("visibilitychange", () => isShown() && keepAwake());
