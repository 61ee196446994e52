// Draws a depth-first search as what it stores: its path, with the children of each node on that. A triangle
// stands for all that has been searched below a child.
/* global surface, colour, zoomed, disc, label, ring, number, UNSEEN */
/* exported drawStack */

/**
 * For each node, the expansions of it and of all below it, since the search last began at its root.
 * @param {SearchTree} tree
 */
function workBelow({ nodes: { parent }, when }) {
  const work = Uint32Array.from(when, (step) => Number(step > 0));
  for (let node = work.length - 1; node > 0; node--) work[parent[node] ?? node] += parent[node] === null ? 0 : work[node];
  return work;
}

/** @type {Picture} */
function drawStack(tree, { canvas, levels, zoom, selected }) {
  const [{ width, height, pen }, margin] = [surface(canvas), 14];
  const isSolved = tree.isAtEnd && tree.line.length > 0;
  const path = isSolved ? tree.line : [tree.current ?? 0];
  for (let above = tree.nodes.parent[path[0]]; above !== null; above = tree.nodes.parent[above]) path.unshift(above);
  const rows = path.map((node) => tree.children[node].filter((child) => tree.states[child] !== UNSEEN));
  const gap = Math.min(64, (zoom * width) / (2 * rows.reduce((most, row) => Math.max(most, row.length), 1)));
  const [plain, stretch] = [Math.min(44, (height - 2 * margin) / Math.max(levels, 1)), Math.min(zoom, 4)];
  const [rise, down] = [plain * stretch, zoomed(height, stretch, margin + plain * tree.depth[selected ?? 0])];
  const radius = Math.max(3, Math.min(7, 0.4 * rise, gap / 2.5));

  /** The path runs down the middle. @type {Map<number, Point>} */
  const places = new Map([[path[0], [width / 2, down(margin)]]]);
  rows.forEach((row, depth) => {
    const middle = row.includes(path[depth + 1]) ? row.indexOf(path[depth + 1]) : (row.length - 1) / 2;
    row.forEach((node, index) => places.set(node, [width / 2 + gap * (index - middle), down(margin + plain * (depth + 1))]));
  });
  const at = (/** @type {number} */ node) => places.get(node) ?? [NaN, NaN];
  const [work, isOnPath] = [workBelow(tree), new Set(path)];
  const shade = (/** @type {number} */ node) => colour(isSolved && isOnPath.has(node) ? "path" : ["", "dropped", "expanded", "waiting"][tree.states[node]]);
  for (const [node, place] of places) {
    [pen.strokeStyle, pen.lineWidth] = [shade(node), isOnPath.has(node) ? 3 : 1];
    pen.stroke(new Path2D(`M${at(tree.nodes.parent[node] ?? node)}L${place}`));
  }
  for (const [node, [x, y]] of places) {
    const isSubtree = work[node] > 1 && !isOnPath.has(node);
    pen.fillStyle = shade(node);
    pen.fill(isSubtree ? new Path2D(`M${x} ${y - radius}l${1.3 * radius} ${2 * radius}h${-2.6 * radius}z`) : disc([x, y], radius));
    if (!isSubtree || rise < 10 || gap < 44) continue;
    pen.font = pen.font.replace(/^\d+px/, "11px");
    const away = Math.sign(x - width / 2) * (1.6 * radius + pen.measureText(number(work[node])).width / 2);
    label(pen, number(work[node]), [x + away, y], colour("selected"));
  }
  if (selected !== undefined) ring(pen, at(selected), radius);
  return { nodes: [...places.keys()], at };
}
