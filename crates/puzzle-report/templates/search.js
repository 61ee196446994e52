// Fills `section` with the searches side by side, on one clock that counts expansions.
function searches(section, data) {
  const states = typeof data.board === "string" ? textStates(data) : boardStates(data);
  // JSON has no number for the estimate of a dead end.
  const amount = (value) => (value === "inf" ? Infinity : value);
  const trees = data.runs.map((run) => new Tree(run, states.markPath));
  for (const { nodes, steps } of trees) [nodes.h, steps.bound] = [nodes.h.map(amount), steps.bound.map(amount)];
  const key = (name, text, isShown = true) => `<span class="${name}"${isShown ? "" : " hidden"}>${text}</span>`;
  section.innerHTML = `
    <div class="transport"></div>
    <div class="panels"></div>
    <p class="legend">
      ${key("expanded", "expanded")} ${key("waiting", "frontier")} ${key("dropped", "duplicate or discarded", !data.map)}
      ${key("wall", "wall", Boolean(data.map))} ${key("path", "solution")}
      ${key("meeting", "where the sides meet", !data.map && trees.some((tree) => tree.meeting))}
      ${key("selected", "selected")} ${key("f", "f")} ${key("h", "h")}
    </p>
    <p class="hint">${data.map
      ? "The disc is the start and the square the goal. Select a cell to see its g and h."
      : `Select a node to see its ${states.noun}. With the focus on a tree, the arrow keys go from node to node.`}</p>`;
  const most = (values) => values.reduce((a, b) => Math.max(a, b), 0);
  const longest = most(trees.map((tree) => tree.steps.node.length));
  // All panels share their scales, so that they can be compared by eye.
  const scales = {
    levels: most(trees.map(({ deepest: [down, up] }) => down + (up && up + 1))),
    highest: 1 + most(trees.map(({ nodes, steps }) => most(steps.node.map((node) => nodes.g[node] + nodes.h[node]).filter(Number.isFinite)))),
  };
  const picture = data.map ? mapPicture(data) : { projection, draw: drawTree };
  const panels = data.runs.map((run, index) => panel(section, run, trees[index], scales, picture, states));
  const speeds = [1, 3, 10, 30, 100, 300, 1000, 3000];
  const speed = speeds.find((each) => longest / each <= 40) ?? speeds.at(-1);
  const controls = transport(section.querySelector(".transport"), { noun: "expansion", speeds, speed }, () => longest, (count) => {
    section.querySelector(".count").textContent = `${number(count)} of ${counted(longest, "expansion")}`;
    for (const seek of panels) seek(count);
    place.replace({ expansion: count === longest ? null : count });
  });
  const saved = parseInt(place.get("expansion"));
  controls.jump(saved >= 0 ? saved : longest);
  return controls;
}

// Adds one search's panel, and returns the function that moves it to a step.
function panel(section, run, tree, { levels, highest }, picture, states) {
  const element = Object.assign(document.createElement("article"), { className: "panel" });
  element.innerHTML = `
    <div><h2></h2><p class="verdict"></p><p class="omitted"></p></div>
    <p class="facts"></p>
    <canvas class="tree" tabindex="0" role="application" aria-label="The search. The arrow keys select a node."></canvas>
    <div class="node"><div class="board" role="img"></div><div aria-live="off"><p class="values"></p><p class="state"></p></div></div>
    <canvas class="plot" role="img" aria-label="f and h of each expansion"></canvas>`;
  section.querySelector(".panels").append(element);
  const part = (selector) => element.querySelector(selector);
  const [canvas, show, { nodes, steps }] = [part(".tree"), states.view(part(".board")), tree];
  let [count, selected] = [null, undefined];
  part("h2").textContent = run.name;
  part(".verdict").textContent = run.verdict;
  part(".omitted").textContent = run.expanded > steps.node.length
    ? `Only the first ${number(steps.node.length)} of ${number(run.expanded)} expansions are shown.` : "";

  // In a frame that is hidden or has no size, there is nothing to draw on until it is shown.
  const hasRoom = () => canvas.clientWidth > 0;

  function select(node) {
    selected = node;
    if (hasRoom()) picture.draw(tree, canvas, levels, node);
    show(tree, node);
    if (node === undefined) return;
    const [g, h] = [nodes.g[node], nodes.h[node]];
    const state = {
      [EXPANDED]: `expansion ${number(tree.when[node])}`,
      [WAITING]: "in the frontier",
      [DROPPED]: tree.whyDropped(node),
    }[tree.states[node]];
    const meets = tree.isAtEnd && tree.meeting?.includes(node) ? ", where the sides meet" : "";
    part(".values").textContent = `g ${number(g)} + h ${number(h)} = f ${number(g + h)}`;
    part(".state").textContent = state + (nodes.side[node] ? ", from the goal" : "") + meets;
  }

  function redraw() {
    if (!element.isConnected) return;
    select(selected);
    if (hasRoom()) drawPlot(tree, part(".plot"), highest, count);
  }

  const isSeen = (node) => node != null && tree.states[node] !== UNSEEN;
  canvas.onclick = ({ offsetX, offsetY }) => {
    const { x, y } = picture.projection(tree, canvas, levels);
    const distance = (node) => Math.hypot(x(node) - offsetX, y(node) - offsetY);
    const seen = tree.levelOrder.filter(isSeen);
    if (seen.length) select(seen.reduce((best, node) => (distance(node) < distance(best) ? node : best)));
  };
  canvas.onkeydown = (event) => {
    if (!event.key.startsWith("Arrow") || selected === undefined) return;
    event.preventDefault();
    const seen = tree.levelOrder.filter(isSeen);
    const below = tree.children[selected].filter(isSeen);
    const [parent, child] = [nodes.parent[selected], below.find((node) => tree.isOnPath[node]) ?? below[0]];
    const [ArrowUp, ArrowDown] = nodes.side[selected] ? [child, parent] : [parent, child];
    const [ArrowLeft, ArrowRight] = [-1, 1].map((by) => seen[seen.indexOf(selected) + by]);
    select({ ArrowUp, ArrowDown, ArrowLeft, ArrowRight }[event.key] ?? selected);
  };
  // A screen reader says each node that the keys select, but not each step of a search that plays.
  canvas.onfocus = canvas.onblur = ({ type }) => (part("[aria-live]").ariaLive = type === "focus" ? "polite" : "off");
  new ResizeObserver(redraw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);

  return (wanted) => {
    if (count === Math.min(wanted, steps.node.length)) return;
    count = Math.min(wanted, steps.node.length);
    tree.seek(count);
    const facts = Object.entries({ expanded: count, waiting: tree.waiting, "is the bound": tree.bound });
    const known = facts.filter(([, value]) => value != null);
    part(".facts").replaceChildren(...known.flatMap(([name, value]) => [
      Object.assign(document.createElement("b"), { textContent: number(value) }), ` ${name} `,
    ]));
    selected = steps.node[Math.max(0, count - 1)];
    redraw();
  };
}
