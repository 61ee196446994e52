// All that the screens draw. The address holds whatever the user has chosen or done, and `state` what follows from that.
/* global place */
import { sentence } from "./dom.js";
import { copiedDraft, typedDraft } from "./draft.js";
import { USUAL_GOAL, readBoard, shuffled } from "./puzzle.js";
import { Solving } from "./solving.js";

export const TABS = ["setup", "follow", "play", "race"];
/** Changes to the address that end the entering of a puzzle, and that forget how far one has come with one. */
export const NO_DRAFT = { typed: null, copied: null };
const NO_PROGRESS = { moves: null, move: null, played: null, expansion: null };
/** An app on a home screen always starts at the bare address, so the last place is also stored under this name. */
const STORED = `place ${location.pathname}`;

/** @type {(() => void)[]} */
const listeners = [];
const announce = () => listeners.forEach((listen) => listen());

/** @param {() => void} listen It is called after any change. */
export const onChange = (listen) => listeners.push(listen);

/** A board's text without spaces, which an address would spell out. @param {string} text */
const compact = (text) => text.trim().replaceAll(" ", ",");

/** The last random board. If it took the place of one that could not be read, the notice says so for as long as it is shown. */
let dealt = { board: "", notice: "" };

/** The puzzle of the address. If that has none that can be read, a random one takes its place. @returns {[Puzzle, string]} */
function puzzleInAddress() {
  try {
    const [goalChoice, metric] = [place.get("goal") ?? USUAL_GOAL, place.get("metric") ?? "single"];
    if (!["single", "multi", "heavy"].includes(metric)) throw new Error(`there is no way to count moves called ${metric}`);
    return [{ ...readBoard(place.get("board") ?? "", goalChoice, ""), goalChoice, metric }, place.get("board") === dealt.board ? dealt.notice : ""];
  } catch (error) {
    const notice = place.get("board") === null ? "" : `The link could not be read, so here is a random puzzle. ${sentence(error)}`;
    dealt = { board: compact(shuffled("4x4", USUAL_GOAL)), notice };
    place.replace({ board: dealt.board, goal: null, metric: null });
    return puzzleInAddress();
  }
}

function fromAddress() {
  const [[puzzle, notice], typed, copied] = [puzzleInAddress(), place.get("typed"), place.get("copied")];
  const draft = typed !== null ? typedDraft(puzzle, typed) : copied !== null ? copiedDraft(puzzle, copied) : undefined;
  return { puzzle, notice, draft, tab: TABS.find((name) => name === place.get("tab")) ?? TABS[0] };
}

/** A browser may refuse storage, and the page then only forgets its place. @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

withStorage(() => location.hash || place.replace(Object.fromEntries(new URLSearchParams(localStorage.getItem(STORED) ?? ""))));

/**
 * While there is a `draft`, the user is entering another puzzle, and nothing is said of the last.
 * `replaced` is the address of the user's own puzzle, while a random one is in its place.
 */
export const state = { ...fromAddress(), replaced: "", solving: new Solving(announce) };

/** Brings the state in line with the address. */
export function refresh() {
  Object.assign(state, fromAddress());
  if (place.get("board") !== dealt.board) state.replaced = "";
  withStorage(() => localStorage.setItem(STORED, place.text()));
  state.solving.take(state.draft ? undefined : state.puzzle);
  announce();
}

/**
 * Changes the address.
 * @param {Record<string, string | number | null>} changes
 * @param {boolean} [isSmall] Whether it is one of many small steps, which Back should not go through.
 */
export function go(changes, isSmall) {
  place[isSmall ? "replace" : "push"](changes);
  refresh();
}

/**
 * Goes to another puzzle, and forgets how far one had come with the last. Only a new board ends a draft.
 * @param {{ board?: string, goal?: string, metric?: string }} parts
 * @param {Record<string, string | null>} [more] Other changes to the address.
 * @param {boolean} [isSmall]
 */
export function changePuzzle(parts, more = {}, isSmall = false) {
  const given = Object.entries(parts).map(([name, text]) => [name, compact(text)]);
  go({ ...NO_PROGRESS, ...(parts.board && NO_DRAFT), ...Object.fromEntries(given), ...more }, isSmall);
}

/**
 * Goes to a random puzzle. One that the user has entered, even in part, can be brought back.
 * @param {{ board: string, goal?: string }} parts
 * @param {Record<string, string | null>} [more] Other changes to the address.
 */
export function deal(parts, more) {
  if (place.get("board") !== dealt.board || state.draft?.cells.some(Boolean)) state.replaced = place.text();
  dealt = { board: compact(parts.board), notice: "" };
  changePuzzle(parts, more);
}

addEventListener("popstate", refresh);
