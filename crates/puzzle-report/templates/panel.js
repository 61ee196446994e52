// One search's part of the page: its counts, its picture, the selected node, its open list and its plot.
/* global number, counted, drawPlot, openList, UNSEEN */
/* exported panel */

/**
 * Adds a panel to `holder`. Without a tree, it only says why the variant has not run.
 * @param {HTMLElement} holder
 * @param {Run} run
 * @param {SearchTree | undefined} tree
 * @param {PanelSettings} settings
 * @returns {(count: number, zoom: number) => void} The function that moves it to a step.
 */
function panel(holder, run, tree, { levels, highest, picture, states, isBest }) {
  const element = holder.appendChild(Object.assign(document.createElement("article"), { className: "panel" }));
  element.innerHTML = `<div class="head"><h2></h2><p class="verdict"></p><p class="totals"></p><p class="omitted"></p></div>`;
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (element.querySelector(selector));
  part("h2").textContent = run.name;
  part(".verdict").textContent = run.verdict;
  element.classList.toggle("refused", !tree);
  if (!tree) return () => {};

  element.insertAdjacentHTML("beforeend", `
    <p class="facts"></p>
    <canvas class="tree" tabindex="0" role="application" aria-label="The search. The arrow keys select a node."></canvas>
    <div class="node"><div class="viewport"><div class="board" role="img"></div></div><div aria-live="off"><p class="values"></p><p class="state"></p></div></div>
    <div class="open"></div>
    <canvas class="plot" role="img" aria-label="f and h of each expansion"></canvas>`);
  const [canvas, plot] = element.querySelectorAll("canvas");
  const [show, list] = [states.view(part(".board")), openList(part(".open"), tree, states.nameOf, (node) => select(node))];
  const { nodes, steps: { node: expanded } } = tree;
  const bold = (/** @type {number} */ value) => Object.assign(document.createElement("b"), { textContent: number(value) });
  part(".totals").append(bold(run.expanded), ` expanded, ${number(run.generated)} generated`);
  part(".totals").classList.toggle("best", isBest);
  const omitted = run.expanded > expanded.length ? `Only the first ${counted(expanded.length, "expansion")} are shown.` : "";
  const isTooLong = run.moves !== null && !tree.line.length && picture.isTree;
  part(".omitted").textContent = omitted + (isTooLong ? " The solution goes on too far beyond them to be drawn." : "");

  let [clock, count, zoom] = [-1, -1, 1];
  /** @type {number | undefined} */
  let selected;
  /** @type {ReturnType<Picture> | undefined} */
  let drawn;

  /** @param {number | undefined} node */
  const select = (node) => {
    selected = node;
    // In a frame that is hidden or has no size, there is nothing to draw on until it is shown.
    if (canvas.clientWidth > 0 && tree.size > 0) drawn = picture.draw(tree, { canvas, levels, zoom, selected, count: clock });
    show(tree, node);
    list(node);
    if (node === undefined) return;
    const [g, h, f] = [nodes.g, nodes.h, nodes.f].map((values) => values[node]);
    part(".values").textContent = g === null ? "" : `g ${number(g)} + h ${number(h)} = f ${number(f)}`;
    part(".state").textContent = tree.describe(node);
  };
  const redraw = () => {
    if (!element.isConnected) return;
    select(selected);
    if (canvas.clientWidth > 0) drawPlot(tree, plot, highest, count);
  };

  canvas.onclick = ({ offsetX, offsetY }) => {
    const { nodes: shown, at } = drawn ?? { nodes: [], at: () => [0, 0] };
    const distance = (/** @type {number} */ node) => Math.hypot(at(node)[0] - offsetX, at(node)[1] - offsetY);
    if (shown.length) select(shown.reduce((best, node) => (distance(node) < distance(best) ? node : best)));
  };
  canvas.onkeydown = (event) => {
    if (!event.key.startsWith("Arrow") || selected === undefined || !drawn) return;
    event.preventDefault();
    const [shown, from] = [drawn.nodes, selected];
    const below = tree.children[from].filter((node) => tree.states[node] !== UNSEEN && shown.includes(node));
    const [parent, child] = [nodes.parent[from], below.find((node) => tree.isOnPath[node]) ?? below[0]];
    const [ArrowUp, ArrowDown] = nodes.side[from] ? [child, parent] : [parent, child];
    const [ArrowLeft, ArrowRight] = [-1, 1].map((by) => shown[shown.indexOf(from) + by]);
    select({ ArrowUp, ArrowDown, ArrowLeft, ArrowRight }[event.key] ?? from);
  };
  // A screen reader says each node that the keys select, but not each step of a search that plays.
  canvas.onfocus = canvas.onblur = ({ type }) => (part("[aria-live]").ariaLive = type === "focus" ? "polite" : "off");
  new ResizeObserver(redraw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);

  return (wanted, enlarged) => {
    const isMoved = count !== Math.min(wanted, expanded.length);
    if (!isMoved && zoom === enlarged && picture.isTree) return;
    [clock, count, zoom] = [wanted, Math.min(wanted, expanded.length), enlarged];
    if (isMoved) selected = expanded[Math.max(0, count - 1)];
    const bound = tree.bound === null ? [] : [", bound ", bold(tree.bound)];
    part(".facts").replaceChildren("Step ", bold(count), ": ", bold(tree.open.length), " waiting", ...bound);
    redraw();
  };
}
