// The solver's code, and workers that run it.
import init from "./solver.js";

const response = await fetch(new URL("solver_bg.wasm", import.meta.url));
const module = await WebAssembly.compile(await response.arrayBuffer());
await init({ module_or_path: module });

/** A worker that runs one search at a time. A search cannot be interrupted, so stopping replaces the worker. */
export class Searcher {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((result: null) => void) | undefined} */
  #abandon;

  get isBusy() {
    return this.#abandon !== undefined;
  }

  /**
   * Stops any search and starts another. The result is null if this one is stopped in its turn.
   * @template Result
   * @param {SearchKind} kind
   * @param {Puzzle} puzzle
   * @param {{ seconds: number, variants?: string[][], moves?: string, onFindings?: (findings: Findings) => void }} options
   * @returns {Promise<Result | null>}
   */
  run(kind, { boardText: board, goalText: goal, metric }, { seconds, variants = [], moves = "", onFindings }) {
    this.stop();
    const isNew = this.#worker === undefined;
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    worker.postMessage({ module: isNew ? module : undefined, kind, request: { board, goal, metric, seconds, variants, moves } });
    return new Promise((resolve, reject) => {
      this.#abandon = resolve;
      worker.onerror = () => {
        reject(new Error("the solver could not be started"));
        this.stop();
      };
      worker.onmessage = ({ data }) => {
        if (typeof data === "string") return onFindings?.(JSON.parse(data));
        if (data.error === undefined) resolve(JSON.parse(data.result));
        else reject(new Error(data.error));
        if (data.isBroken) this.stop();
        this.#abandon = undefined;
      };
    });
  }

  stop() {
    if (!this.#abandon || !this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#abandon(null);
    this.#worker = this.#abandon = undefined;
  }
}
