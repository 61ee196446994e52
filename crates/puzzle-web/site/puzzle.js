// Puzzles from text and from chance.
import "./searcher.js";
import { read, shuffle } from "./solver.js";

export const USUAL_GOAL = "blank-last";

/** @param {BoardData} data */
export const sizeOf = ({ board }) => `${board.length}x${board[0].length}`;

/** @param {string} size As it is shown. */
export const pretty = (size) => size.replace("x", "×");

/** @param {Puzzle} puzzle Whatever decides its solutions. */
export const keyOf = ({ boardText, goalText, metric }) => [boardText, goalText, metric].join();

/**
 * The text of a board with a puzzle's shape and other tiles.
 * @param {BoardData} data
 * @param {number[]} tiles
 */
export function textOf({ board }, tiles) {
  const rows = board.map((row, index) => tiles.slice(index * row.length, (index + 1) * row.length).join(" "));
  // Without the slash, a single row would read as a square.
  return rows.join("/") + (rows.length === 1 ? "/" : "");
}

/**
 * Reads a board, or throws what is wrong with it.
 * @param {string} text
 * @param {string | undefined} goal
 * @param {string} size For a flat list that is not square.
 * @returns {Reading}
 */
export const readBoard = (text, goal, size) => JSON.parse(read(text, goal, size));

/**
 * @param {string} size
 * @param {string} goal
 * @param {number} [steps] How far from the goal, if not anywhere.
 */
export const shuffled = (size, goal, steps) => shuffle(size, goal, steps, Math.random() * 2 ** 32);
