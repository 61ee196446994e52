// What the page and the solver say to each other.

/** What `read` makes of a text. */
interface Reading extends BoardData {
  boardText: string;
  goalText: string;
  whyUnsolvable: string | null;
  reachableGoals: string[];
  notes: string[];
}

/** A reading with all else that the address says of the puzzle. */
interface Puzzle extends Reading {
  /** The goal as it was chosen, which may be a name that fits any size. */
  goalChoice: string;
  metric: string;
}

/** A puzzle that is still being entered. */
interface Draft {
  /** What each cell shows, and the indices of those that cannot be right. */
  cells: string[];
  wrong: number[];
  message: string;
  /** The tile to place next, if it is entered by tapping. */
  next?: number;
  /** The board of another size that a text makes. */
  reading?: Reading;
}

type SearchKind = "solve" | "race" | "review";

interface SearchRequest {
  board: string;
  goal: string;
  metric: string;
  seconds: number;
  variants: string[][];
  /** The game to review. */
  moves: string;
}

/** What a search posts on its way, and in the end the same fields of its record. */
interface Findings {
  moves?: string | null;
  cost?: number | null;
  lower_bound?: number | null;
  /** Of a race: the variants that have run. */
  done?: number;
}

interface Entry {
  name: string;
  summary: string;
}

/** What `puzzle hint` says of a game. */
interface Review {
  /** How many of the first moves were too far from the goal to be judged. */
  unjudged: number;
  mistakes: { number: number; tile: number; loss: number; better: { tile: number } | null }[];
}

/** One of the page's screens. `draw` is called after every change of the state. */
interface Tab {
  draw(): void;
  leave?(): void;
  hidesStatus?(): boolean;
}

/** What `release.js` holds, which is written when the site is built. */
declare const RELEASE: { version: string; files: string[] };
declare function importScripts(name: string): void;

/** The part of a service worker's global scope that `offline.js` uses. */
interface ServiceWorkerScope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  addEventListener(
    type: string,
    listener: (event: { request: Request; waitUntil(work: Promise<unknown>): void; respondWith(response: Promise<Response>): void }) => void,
  ): void;
}
