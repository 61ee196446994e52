// Fills `section` with the searches side by side, on one clock that counts expansions.
function searches(section, data) {
  const states = typeof data.board === "string" ? textStates(data) : boardStates(data);
  const treeOfRun = data.runs.map((run) => (run.search ? new Tree(run) : undefined));
  const trees = treeOfRun.filter(Boolean);
  const isTree = !data.map && !data.network;
  const key = (name, text, isShown = true) => `<span class="${name}"${isShown ? "" : " hidden"}>${text}</span>`;
  const hint = isTree
    ? `Select a node to see its ${states.noun}. With the focus on a tree, the arrow keys go from node to node.`
    : `The start is marked with a circle and the goal with a square. Select a ${data.map ? "cell" : "node"} to see its g and h.`;
  const stacks = isTree && trees.some((tree) => tree.isDepthFirst)
    ? "A depth-first search is drawn as what it stores. A triangle is a finished subtree, with the number of its expansions." : "";
  section.innerHTML = `
    <div class="transport"></div>
    <div class="panels"></div>
    <label class="zoom">Zoom in on the selected node <input name="zoom" type="range" min="0" max="${isTree ? 10 : 5}" step="0.25" value="0"></label>
    <p class="legend">
      ${key("expanded", "expanded")} ${key("waiting", "frontier")} ${key("dropped", "duplicate or discarded", isTree)}
      ${key("wall", "wall", Boolean(data.map))} ${key("water", "water", Boolean(data.map?.rows.some((row) => row.includes("~"))))}
      ${key("path", "solution")} ${key("meeting", "where the sides meet", trees.some((tree) => tree.meeting))}
      ${key("selected", "selected")} ${key("f", "f")} ${key("h", "h")} ${key("paper", "", false)}
    </p>
    <p class="hint">${hint} ${stacks}</p>`;
  const most = (values) => values.reduce((a, b) => Math.max(a, b), 0);
  const longest = most(trees.map((tree) => tree.steps.node.length));
  // All panels share their scales, so that they can be compared by eye.
  const levels = most(trees.map(({ deepest: [down, up] }) => down + (up && up + 1)));
  const highest = 1 + Math.ceil(most(trees.map(({ nodes, steps }) => most(steps.node.map((node) => nodes.f[node]).filter(Number.isFinite)))));
  const onSpace = data.map ? mapPicture(data, data.map, trees) : data.network && networkPicture(data, data.network);
  const fewest = Math.min(...data.runs.filter((run) => run.isFinished).map((run) => run.expanded));
  const panels = data.runs.map((run, index) => {
    const tree = treeOfRun[index];
    const picture = { isTree, draw: onSpace ?? (tree?.isDepthFirst ? drawStack : drawTree) };
    const isBest = trees.length > 1 && run.isFinished && run.expanded === fewest;
    return panel(section.querySelector(".panels"), run, tree, { levels, highest, picture, states, isBest });
  });

  const [zoom, speeds] = [section.querySelector("[name=zoom]"), [1, 3, 10, 30, 100, 300, 1000, 3000]];
  const speed = speeds.find((each) => longest / each <= 40) ?? speeds.at(-1);
  let shown = -1;
  const draw = () => panels.forEach((show) => show(shown, 2 ** zoom.valueAsNumber));
  zoom.oninput = draw;
  const controls = transport(section.querySelector(".transport"), { noun: "expansion", speeds, speed }, () => longest, (count) => {
    section.querySelector(".count").textContent = `${number(count)} of ${counted(longest, "expansion")}`;
    for (const tree of trees) {
      const [before, now] = [shown, count].map((it) => Math.min(it, tree.steps.node.length));
      if (before !== now) tree.seek(now);
    }
    shown = count;
    draw();
    place.replace({ expansion: count === longest ? null : count });
  });
  const saved = parseInt(place.get("expansion"));
  controls.jump(saved >= 0 ? saved : longest);
  return controls;
}
