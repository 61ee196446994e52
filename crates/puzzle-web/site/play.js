// The screen on which the user slides the tiles, with a hint on request.
/* global advice, movesOf, number, place */
import { capitalized, enable, onKeys, part, say, sentence } from "./dom.js";
import { costOf, letterOf, priced, replay, solves } from "./moves.js";
import { keyOf, shuffled, sizeOf, textOf } from "./puzzle.js";
import { review } from "./review.js";
import { Searcher } from "./searcher.js";
import { deal, go, state } from "./state.js";
import { ARROWS, liveBoard, onSwipes } from "./touch.js";

/** How long a hint may take. */
const SECONDS = 1.5;
/** The steps from the goal of an easy game. */
const EASY = 14;

const [show, searcher] = [liveBoard(part("play-board"), { onTap: tap, keepsArrows: true }), new Searcher()];
/** The moves that a hint was last found from, and on to the goal. Hints stay with them, so they never go in circles. */
let plan = "";
/** A hint or a look back, for as long as the game is that one. @type {{ game: string, message: string, marked: number[], moves?: string } | undefined} */
let aside;

function played() {
  const moves = place.get("played") ?? "";
  return replay(state.puzzle, moves) ? moves : "";
}

const game = () => `${keyOf(state.puzzle)} ${played()}`;
const tilesAfter = (moves = played()) => replay(state.puzzle, moves)?.tiles ?? [];

/** @param {string} message @param {number[]} [marked] @param {string} [moves] Those of an earlier position to show. */
function showAside(message, marked = [], moves = undefined) {
  aside = { game: game(), message, marked, moves };
  play.draw();
}

/** @param {string} moves */
function setMoves(moves) {
  if (!replay(state.puzzle, moves)) return;
  searcher.stop();
  aside = undefined;
  go({ played: moves || null }, true);
}

/** A finished game stays as it is, so that a stray touch cannot spoil it. @param {string} moves */
const make = (moves) => setMoves(played() + (played() && solves(state.puzzle, played()) ? "" : moves));

/** The moves that slide all the tiles from a cell to the blank, if those are in one line. @param {number} cell */
function pushFrom(cell) {
  const [blank, columns] = [tilesAfter().indexOf(0), state.puzzle.board[0].length];
  const way = [Math.floor(cell / columns) - Math.floor(blank / columns), (cell % columns) - (blank % columns)];
  return way[0] === 0 || way[1] === 0 ? letterOf(way).repeat(Math.abs(way[0] + way[1])) : "";
}

/** @param {number} cell */
function tap(cell) {
  make(pushFrom(cell));
}

/** A tile goes that way, and so the blank goes the other. A swipe that starts further back pushes several. @param {number[]} way @param {Element} [from] */
function push(way, from) {
  const [move, pushed] = [letterOf(way.map((steps) => -steps)), from instanceof HTMLButtonElement ? pushFrom(Number(from.value)) : ""];
  make(pushed[0] === move ? pushed : move);
}

async function hint() {
  if (part("hint").ariaDisabled === "true") return;
  const [{ puzzle, solving }, made, asked] = [state, played(), game()];
  const known = [plan, solving.best?.moves ?? ""].find((moves) => moves.length > made.length && moves.startsWith(made) && solves(puzzle, moves));
  try {
    if (known === undefined) showAside("Thinking…");
    /** @type {Findings | null} */
    const found = known === undefined ? await searcher.run("solve", { ...puzzle, boardText: textOf(puzzle, tilesAfter()) }, { seconds: SECONDS }) : null;
    const rest = known?.slice(made.length) ?? found?.moves;
    if (!rest || game() !== asked) return;
    plan = made + rest;
    const [move] = movesOf(puzzle, rest);
    const tiles = replay(puzzle, made + move)?.slid.slice(made.length) ?? [];
    showAside(advice(tiles, move[0]), tiles);
  } catch (error) {
    showAside(sentence(error));
  }
}

/** @param {Review["mistakes"][number]} mistake */
function lookBack({ number: nth, tile, better }) {
  showAside(`Move ${number(nth)}: ${better ? `${better.tile}, and ` : ""}not ${tile}`, better ? [better.tile] : [], played().slice(0, nth - 1));
  scrollTo(0, 0);
}

function verdict() {
  const [{ puzzle, solving }, moves] = [state, played()];
  const cost = costOf(puzzle, moves);
  if (!solves(puzzle, moves)) return moves ? capitalized(priced(cost, puzzle.metric)) : "Swipe or tap to slide a tile";
  if (!moves) return "Already solved";
  const best = solving.isProven ? (cost === solving.bound ? ". Perfect!" : `. Best: ${number(solving.bound)}`) : "";
  return `Solved with ${priced(cost, puzzle.metric)}${best}`;
}

/** @type {Tab} */
export const play = {
  draw() {
    const [{ puzzle }, moves] = [state, played()];
    const [isSolved, shown] = [solves(puzzle, moves), aside?.game === game() ? aside : undefined];
    show(puzzle, tilesAfter(shown?.moves ?? moves), shown?.marked);
    part("play-board").classList.toggle("solved", isSolved && !shown);
    say("play-message", shown?.message ?? verdict());
    say("play-spoken", !shown && moves ? `Slid ${replay(puzzle, moves)?.slid.at(-1)}` : "");
    for (const id of ["undo", "restart"]) enable(id, moves !== "");
    enable("hint", !isSolved && puzzle.whyUnsolvable === null);
    review(puzzle, isSolved ? moves : "", lookBack);
  },
  leave() {
    aside = undefined;
    searcher.stop();
  },
  hidesStatus: () => state.puzzle.whyUnsolvable === null,
};

/** @param {number} [steps] */
const newGame = (steps) => deal({ board: shuffled(sizeOf(state.puzzle), state.puzzle.goalChoice, steps) });
part("easy").onclick = () => newGame(EASY);
part("hard").onclick = () => newGame();
part("hint").onclick = hint;
part("undo").onclick = () => setMoves(movesOf(state.puzzle, played()).slice(0, -1).join(""));
part("restart").onclick = () => setMoves("");
onSwipes(part("play-board"), push);
onKeys(() => !part("play").hidden, (key) => ARROWS[key] && push(ARROWS[key]));
