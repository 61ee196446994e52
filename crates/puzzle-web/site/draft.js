// A puzzle that is still being entered, by tapping or by typing.
/* global counted */
import { sentence } from "./dom.js";
import { pretty, readBoard, sizeOf } from "./puzzle.js";

/**
 * The tiles that have been placed by tapping.
 * @param {Puzzle} puzzle It gives the size.
 * @param {string} copied Each cell's tile or nothing, with commas between.
 * @returns {Draft}
 */
export function copiedDraft(puzzle, copied) {
  const [given, count] = [copied.split(","), puzzle.board.flat().length];
  const isTile = (/** @type {number} */ cell) => /^[1-9]\d*$/.test(given[cell]) && Number(given[cell]) < count && given.indexOf(given[cell]) === cell;
  const cells = Array.from({ length: count }, (_, cell) => (isTile(cell) ? given[cell] : ""));
  const next = Array.from({ length: count }, (_, index) => index + 1).find((tile) => !cells.includes(String(tile)));
  return { cells, wrong: [], next, message: "Tap its place below." };
}

/**
 * A text that is not yet a board of the puzzle's size.
 * @param {Puzzle} puzzle
 * @param {string} text
 * @returns {Draft}
 */
export function typedDraft(puzzle, text) {
  const [size, count] = [sizeOf(puzzle), puzzle.board.flat().length];
  const found = text.match(/[^\s,;|/()[\]{}]+/g) ?? [];
  // On a small board, digits need no spaces between them.
  const words = count <= 10 && found.every((word) => word.length > 1) ? [...found.join("")] : found;
  const tiles = words.map((word) => (/^[xX_.*]$/.test(word) ? 0 : /^\d+$/.test(word) && Number(word) < count ? Number(word) : NaN));
  const wrong = [...tiles.keys()].filter((cell) => Number.isNaN(tiles[cell]) || tiles.indexOf(tiles[cell]) !== tiles.lastIndexOf(tiles[cell]));
  const cells = Array.from({ length: count }, (_, cell) => words[cell]?.slice(0, 3) ?? "");
  try {
    const reading = readBoard(text, undefined, size);
    return { cells, wrong: [], reading, message: `Go on typing, or use it as a ${pretty(sizeOf(reading))} puzzle.` };
  } catch (error) {
    const [first, missing] = [wrong[0], [...cells.keys()].find((tile) => !tiles.includes(tile))];
    const name = (/** @type {number | undefined} */ tile) => (tile === 0 ? "the gap" : String(tile));
    const lacking = words.length === count ? `, and ${name(missing)} is missing` : "";
    const explain = () => {
      if (words.some((word) => word.length > 3)) return error;
      if (words.length > count) return `that is ${words.length} cells, and a ${pretty(size)} puzzle has ${count}`;
      if (first === undefined) return words.length < count ? `${counted(count - words.length, "more cell")} to go` : error;
      return Number.isNaN(tiles[first]) ? `a ${pretty(size)} puzzle has no tile ${words[first]}` : `${name(tiles[first])} is there twice${lacking}`;
    };
    return { cells, wrong, message: sentence(explain()) };
  }
}
