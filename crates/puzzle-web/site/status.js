// The line that says where things stand with the puzzle.
/* global number */
import { capitalized, part, say } from "./dom.js";
import { priced } from "./moves.js";
import { go, state } from "./state.js";

/**
 * The look, a headline, a line below it, and any button with what it does.
 * @returns {[string, string, string, [string, () => void]?]}
 */
function words() {
  const { puzzle, draft, solving, tab } = state;
  /** @type {(text: string) => [string, () => void] | undefined} */
  const toSetup = (text) => (tab === "setup" ? undefined : [text, () => go({ tab: "setup" })]);
  if (draft && tab !== "setup") return ["draft", "Finish your puzzle first", "What you have entered is kept.", toSetup("Go on")];
  if (draft?.next) return ["draft", `Where is ${draft.next} on your puzzle?`, draft.message];
  if (draft) return [draft.wrong.length ? "wrong" : "draft", draft.wrong.length ? "Check the marked tiles" : "Not a whole puzzle yet", draft.message];
  if (puzzle.whyUnsolvable !== null) return ["wrong", "It cannot be solved", "Are two tiles swapped?", toSetup("Check")];
  const { best, bound } = solving;
  const [amount, better] = [best ? capitalized(priced(best.cost, puzzle.metric)) : "", puzzle.metric === "heavy" ? "cheaper" : "shorter"];
  if (best?.cost === 0) return ["proven", "Already solved", "Shuffle it, or enter your own."];
  if (solving.isProven) return ["proven", amount, `No solution is ${better}. That is proven.`];
  const floor = bound ? `It takes at least ${number(bound)}.` : "";
  if (solving.isBusy) return ["busy", best ? `${amount} so far` : "Solving…", floor || "Getting ready.", ["Stop", () => solving.stop()]];
  const doubt = solving.fault || (best ? `There may be a ${better} way. ${floor}` : floor);
  return ["open", best ? amount : "No solution yet", doubt, ["Look longer", () => solving.searchLonger()]];
}

export function drawStatus() {
  const [look, headline, detail, [action, act] = ["", null]] = words();
  part("status").dataset.state = look;
  say("headline", headline);
  say("detail", detail);
  // Only the outcome is spoken, and not each step towards it.
  say("outcome", look === "busy" ? "Solving" : `${headline}. ${detail}`);
  say("status-action", action);
  Object.assign(part("status-action"), { hidden: !action, onclick: act });
}
