// The types of what the checked scripts take from a page's data and from the other scripts.

type Point = [number, number];

/** The start and the goal of a sliding-tile puzzle, as rows. An open cell of the goal is null. */
interface BoardData {
  board: number[][];
  goal: (number | null)[][];
}

/** The same in another domain, with any picture of its states. */
interface TextData {
  board: string;
  goals: string[];
  map: MapPart | null;
  network: Network | null;
}

/** Some rows of a map, with `#` for a wall and `~` for water, and the place of their first cell. */
interface MapPart {
  left: number;
  top: number;
  rows: string[];
}

/** A graph. It has places for all of its nodes or for none, and each edge leads one way. */
interface Network {
  names: string[];
  places: Point[];
  edges: [from: number, to: number, cost: number][];
}

/** One variant's result. */
interface Run {
  name: string;
  verdict: string;
  moves: string | null;
  expanded: number;
  generated: number;
}

/** What `Page` writes. */
type PageData = (BoardData | TextData) & { runs: Run[] };

/** A run's recorded search, with what `tree.js` adds. Nodes, steps and waits are objects of parallel arrays. */
interface SearchTree {
  /** `board` is the number of a state. A node of the solution that the search was not seen to generate has null for its g. */
  nodes: { parent: (number | null)[]; side: number[]; board: number[]; g: number[]; h: number[]; f: number[] };
  steps: { node: number[]; bound: (number | null)[] };
  /** In the order of the open list: a node waits after each step from the index `from` to just before `until`. */
  waits: { node: number[]; from: number[]; until: number[] };
  texts: string[];
  /** The solution, as the texts of its states and as nodes. */
  path: string[] | null;
  line: number[];
  /** A node of each side, for the state where they met. */
  meeting: number[] | null;
  isDepthFirst: boolean;
  /** Whether the algorithm has said what its open list is sorted by. */
  isOrdered: boolean;
  size: number;
  children: number[][];
  depth: Uint32Array;
  isOnPath: Uint8Array;
  /** The rest is as it is at the step that is shown. */
  states: Uint8Array;
  when: Uint32Array;
  open: number[];
  current: number | undefined;
  bound: number | null;
  isAtEnd: boolean;
  byState(): Map<number, number>;
  describe(node: number): string;
}

/** Draws a search after `count` expansions, and gives the nodes that can be selected, with their places. */
type Picture = (
  tree: SearchTree,
  view: { canvas: HTMLCanvasElement; levels: number; zoom: number; selected: number | undefined; count: number },
) => { nodes: number[]; at(node: number): Point };

/** How a domain's states are shown. */
interface States {
  view(frame: HTMLElement): (tree: SearchTree, node?: number) => void;
  nameOf(tree: SearchTree, node: number): string;
}

interface PanelSettings {
  /** The depth of the deepest tree, and the top of every plot. */
  levels: number;
  highest: number;
  picture: { isTree: boolean; draw: Picture };
  states: States;
  /** Whether it has finished with the fewest expansions. */
  isBest: boolean;
}

interface Controls {
  pause(): void;
}

declare const UNSEEN: number, WAITING: number;
declare function drawMeeting(pen: CanvasRenderingContext2D, ends: Point[]): void;
declare function drawPlot(tree: SearchTree, canvas: HTMLCanvasElement, highest: number, count: number): void;
declare function boardView(frame: HTMLElement, data: BoardData): (tiles: number[], next?: number[]) => void;
declare function advice(tiles: number[], move: string): string;
declare function movesOf(data: { metric: string }, letters: string): string[];
declare function searches(section: HTMLElement, data: PageData): Controls;
