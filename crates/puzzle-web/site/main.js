// Draws the screen that the state names, whenever that changes.
import { part, say } from "./dom.js";
import { follow } from "./follow.js";
import { play } from "./play.js";
import { race } from "./race.js";
import { setup } from "./setup.js";
import { TABS, go, onChange, refresh, state } from "./state.js";
import { drawStatus } from "./status.js";

/** @type {Record<string, Tab>} */
const SCREENS = { setup, follow, play, race };
/** The milliseconds before the site is stored for use offline, so that this does not slow the first solution. */
const BEFORE_STORING = 2000;

/** @type {string | undefined} */
let shown;

function draw() {
  const [{ tab, draft, puzzle, notice }, focused] = [state, document.activeElement];
  // A game on a puzzle that cannot be solved is still a game.
  const isReady = tab === "setup" || (!draft && (tab === "play" || puzzle.whyUnsolvable === null));
  const wanted = isReady ? tab : undefined;
  if (shown !== wanted && shown) SCREENS[shown].leave?.();
  if (document.body.dataset.tab !== tab) scrollTo(0, 0);
  [shown, document.body.dataset.tab] = [wanted, tab];
  for (const name of TABS) {
    Object.assign(part(`${name}-tab`), { ariaSelected: String(name === tab), tabIndex: name === tab ? 0 : -1 });
    part(name).hidden = name !== shown;
  }
  say("notice", notice);
  part("bring-back").hidden = !state.replaced || tab === "follow" || tab === "race";
  drawStatus();
  if (shown) SCREENS[shown].draw();
  part("status").hidden = Boolean(shown && SCREENS[shown].hidesStatus?.());
  // A control that has gone hands the focus to its screen, so that the keys go on from there.
  if (focused && focused !== document.body && !focused.checkVisibility()) part(shown ?? "status").focus({ preventScroll: true });
}

TABS.forEach((name, index) => {
  part(`${name}-tab`).onclick = (event) => {
    go({ tab: name });
    // After a tap, the arrow keys should go to the board and not to the tabs.
    if (event.detail) part(name).focus({ preventScroll: true });
  };
  part(`${name}-tab`).onkeydown = (event) => {
    const step = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[event.key];
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    go({ tab: TABS[(index + step) % TABS.length] });
    part(`${state.tab}-tab`).focus();
  };
});

part("bring-back").onclick = () => (location.hash = state.replaced);

onChange(draw);
document.body.classList.remove("loading");
refresh();
// Without it, as on a host with no HTTPS, the page only needs the network to start.
setTimeout(() => navigator.serviceWorker?.register("offline.js").catch(() => {}), BEFORE_STORING);
