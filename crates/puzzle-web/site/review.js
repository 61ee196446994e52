// After a game: the moves that lost ground.
/* global counted, number */
import { part, say, sentence } from "./dom.js";
import { keyOf } from "./puzzle.js";
import { Searcher } from "./searcher.js";

/** How long the distance of each position may take to prove. */
const SECONDS = 1;

const searcher = new Searcher();
/** The game that is reviewed. */
let reviewed = "";

/** @param {Review} review @param {number} played */
function summary({ mistakes, unjudged }, played) {
  const lost = mistakes.reduce((sum, { loss }) => sum + loss, 0);
  const scope = unjudged ? `Of the last ${counted(played - unjudged, "move")}, which are near enough to the end to judge, ` : "";
  if (!mistakes.length) return sentence(`${scope}${unjudged ? "none" : "no move"} lost ground`);
  return sentence(`${scope}${unjudged ? number(mistakes.length) : counted(mistakes.length, "move")} lost ground, and cost you ${number(lost)} more. Tap one to see it`);
}

/**
 * Lists the mistakes of a finished game, or nothing if there is none. Each tile that slides counts as a move.
 * @param {Puzzle} puzzle
 * @param {string} moves
 * @param {(mistake: Review["mistakes"][number]) => void} onChosen
 */
export async function review(puzzle, moves, onChosen) {
  const key = moves && `${keyOf(puzzle)} ${moves}`;
  if (key === reviewed) return;
  reviewed = key;
  searcher.stop();
  part("review").hidden = !moves;
  part("mistakes").replaceChildren();
  if (!moves) return;
  say("review-summary", "Looking over your moves…");
  try {
    /** @type {Review | null} */
    const found = await searcher.run("review", { ...puzzle, metric: "single" }, { seconds: SECONDS, moves });
    if (!found) return;
    say("review-summary", summary(found, moves.length));
    for (const mistake of found.mistakes) {
      const textContent = `Move ${number(mistake.number)}: you slid ${mistake.tile}${mistake.better ? `, and ${mistake.better.tile} was better` : ""}`;
      const button = Object.assign(document.createElement("button"), { textContent, onclick: () => onChosen(mistake) });
      part("mistakes").appendChild(document.createElement("li")).append(button);
    }
  } catch (error) {
    say("review-summary", sentence(error));
  }
}
