// Solves a puzzle in the background, and keeps what has been found.
import { sentence } from "./dom.js";
import { keyOf } from "./puzzle.js";
import { Searcher } from "./searcher.js";

/** The seconds of the first search, and how many times as long each further one may take. */
const [SECONDS, LONGER] = [10, 6];

export class Solving {
  /** The best solution so far. @type {{ moves: string, cost: number } | undefined} */
  best;
  /** No solution costs less. */
  bound = 0;
  /** Why the search has failed, if it has. */
  fault = "";
  /** @type {Puzzle | undefined} */
  #puzzle;
  #seconds = SECONDS;
  #searcher = new Searcher();
  #onChange;

  /** @param {() => void} onChange It is called whenever more is known. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isBusy() {
    return this.#searcher.isBusy;
  }

  get isProven() {
    return this.best?.cost === this.bound;
  }

  /** Turns to a puzzle, or to none. @param {Puzzle | undefined} puzzle */
  take(puzzle) {
    if (this.#puzzle && puzzle && keyOf(this.#puzzle) === keyOf(puzzle)) return;
    this.#searcher.stop();
    [this.#puzzle, this.best, this.bound, this.fault] = [puzzle, undefined, 0, ""];
    if (puzzle?.whyUnsolvable === null) this.#search(puzzle, SECONDS);
  }

  stop() {
    this.#searcher.stop();
    this.#onChange();
  }

  searchLonger() {
    if (this.#puzzle) this.#search(this.#puzzle, this.#seconds * LONGER);
    this.#onChange();
  }

  /** @param {Puzzle} puzzle @param {number} seconds */
  async #search(puzzle, seconds) {
    [this.#seconds, this.fault] = [seconds, ""];
    try {
      this.#note((await this.#searcher.run("solve", puzzle, { seconds, onFindings: (it) => this.#note(it) })) ?? {});
    } catch (error) {
      this.fault = sentence(error);
      this.#onChange();
    }
  }

  /** @param {Findings} findings */
  #note({ moves, cost, lower_bound: bound }) {
    this.bound = Math.max(this.bound, bound ?? 0);
    if (moves != null && cost != null && cost < (this.best?.cost ?? Infinity)) this.best = { moves, cost };
    this.#onChange();
  }
}
