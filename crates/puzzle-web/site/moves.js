// Moves, as the letters of the ways that the blank goes.
/* global counted, movesOf, number */

/** The rows and the columns that the blank goes. @type {Record<string, number[] | undefined>} */
const WAYS = { u: [-1, 0], d: [1, 0], l: [0, -1], r: [0, 1] };

/** @param {number[]} way */
export const letterOf = ([down, right]) => (down ? (down < 0 ? "u" : "d") : right < 0 ? "l" : "r");

/**
 * The tiles after some moves and the tiles that those slid, unless one of them is no legal move.
 * @param {BoardData} data
 * @param {string} moves
 */
export function replay({ board }, moves) {
  const [tiles, columns, slid] = [board.flat(), board[0].length, /** @type {number[]} */ ([])];
  let blank = tiles.indexOf(0);
  for (const move of moves) {
    const [down, right] = WAYS[move] ?? [NaN, NaN];
    const [row, column] = [Math.floor(blank / columns) + down, (blank % columns) + right];
    if (board[row]?.[column] === undefined) return undefined;
    const from = row * columns + column;
    slid.push(tiles[from]);
    [tiles[blank], tiles[from], blank] = [tiles[from], 0, from];
  }
  return { tiles, slid };
}

/**
 * @param {BoardData} data
 * @param {string} moves
 */
export function solves(data, moves) {
  const tiles = replay(data, moves)?.tiles;
  return tiles !== undefined && data.goal.flat().every((tile, cell) => tile === null || tile === tiles[cell]);
}

/**
 * @param {Puzzle} puzzle
 * @param {string} moves
 */
export function costOf(puzzle, moves) {
  if (puzzle.metric === "heavy") return (replay(puzzle, moves)?.slid ?? []).reduce((sum, tile) => sum + tile, 0);
  return movesOf(puzzle, moves).length;
}

/**
 * A cost in words.
 * @param {number} cost
 * @param {string} metric
 */
export const priced = (cost, metric) => (metric === "heavy" ? `a cost of ${number(cost)}` : counted(cost, "move"));

/**
 * The way on from the end of some moves, given another way from their start: back along them, and then along that.
 * @param {string} made
 * @param {string} other
 */
export function rerouted(made, other) {
  const shared = [...made, ""].findIndex((move, index) => move !== other[index]);
  const back = [...made.slice(shared)].reverse().map((move) => letterOf((WAYS[move] ?? []).map((steps) => -steps)));
  return back.join("") + other.slice(shared);
}
