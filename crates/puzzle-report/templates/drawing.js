// Draws a search as a tree, and its plot. A backward tree grows up from the bottom.
function drawTree(tree, { canvas, levels, zoom, selected }) {
  const [{ width, height, pen }, margin] = [surface(canvas), 14];
  const rise = (height - 2 * margin) / Math.max(levels, 1);
  const depthOf = (node) => (tree.nodes.side[node] ? levels - tree.depth[node] : tree.depth[node]);
  const unzoomed = (node) => [margin + tree.x[node] * (width - 2 * margin), margin + depthOf(node) * rise];
  // The levels need less zoom than the nodes of a level do.
  const [focus, stretch] = [unzoomed(selected ?? 0), Math.max(1, Math.min(zoom, 36 / rise))];
  const [across, down] = [zoomed(width, zoom, focus[0]), zoomed(height, stretch, focus[1])];
  const [x, y] = [(node) => across(unzoomed(node)[0]), (node) => down(unzoomed(node)[1])];
  const level = (depth) => down(margin + depth * rise);
  const room = (zoom * width) / tree.leaves;
  const radius = Math.max(1, Math.min(7, 0.3 * rise * stretch, room / 2 + 0.6));
  const layers = ["", "dropped", "expanded", "waiting", "path"].map((name) => ({
    name, edges: new Path2D(), dots: new Path2D(), last: [],
  }));
  for (const node of tree.levelOrder) {
    if (tree.states[node] === UNSEEN) continue;
    // The solution is known only once the search has ended.
    const isOnPath = tree.isAtEnd && tree.isOnPath[node];
    const layer = layers[isOnPath ? ON_PATH : tree.states[node]];
    const parent = tree.nodes.parent[node] ?? node;
    const [left, top, parentLeft] = [x(node), y(node), x(parent)];
    // A large tree has many nodes to a pixel, and drawing one of them is enough.
    const { last } = layer;
    if (top === last[0] && left - last[1] < 1 && parentLeft - last[2] < 1) continue;
    layer.last = [top, left, parentLeft];
    layer.edges.moveTo(parentLeft, y(parent));
    layer.edges.lineTo(left, top);
    const size = isOnPath ? Math.max(3, radius) : radius;
    if (size < 2) {
      layer.dots.rect(left - size, top - size, 2 * size, 2 * size);
    } else {
      layer.dots.moveTo(left + size, top);
      layer.dots.arc(left, top, size, 0, 2 * Math.PI);
    }
  }
  for (const { name, edges } of layers.slice(1)) {
    pen.strokeStyle = colour(name);
    [pen.lineWidth, pen.globalAlpha] = name === "path" ? [3, 1] : [Math.max(1, radius / 3), 0.6];
    pen.stroke(edges);
  }
  pen.globalAlpha = 1;
  for (const { name, dots } of layers.slice(1)) {
    pen.fillStyle = colour(name);
    pen.fill(dots);
  }
  if (tree.deepest[1]) {
    const middle = level((tree.deepest[0] + levels - tree.deepest[1]) / 2);
    pen.strokeStyle = colour("dropped");
    pen.lineWidth = 1;
    pen.stroke(new Path2D(`M0 ${middle}H${width}`));
    pen.fillStyle = getComputedStyle(canvas).color;
    pen.fillText("from the start", 0, 12);
    pen.fillText("from the goal", 0, height - 4);
  }
  if (tree.isAtEnd && tree.meeting) drawMeeting(pen, tree.meeting.map((node) => [x(node), y(node)]));
  const nodes = [...tree.levelOrder].filter((node) => tree.states[node] !== UNSEEN);
  for (const node of tree.texts.length && rise * stretch > 30 && room > 20 ? nodes : []) {
    const text = tree.texts[tree.nodes.board[node]];
    if (pen.measureText(text).width < room) label(pen, text, [x(node), y(node) + (depthOf(node) < levels ? 15 : -15)], colour("selected"));
  }
  if (selected !== undefined) ring(pen, [x(selected), y(selected)], radius);
  return { nodes, at: (node) => [x(node), y(node)] };
}

// Joins the two nodes that hold the same state, and marks each with a diamond.
function drawMeeting(pen, ends) {
  pen.strokeStyle = pen.fillStyle = colour("meeting");
  pen.lineWidth = 2;
  pen.setLineDash([5, 4]);
  pen.stroke(new Path2D(`M${ends.join("L")}`));
  pen.setLineDash([]);
  for (const [x, y] of ends) pen.fill(new Path2D(`M${x} ${y - 8}l8 8l-8 8l-8 -8z`));
}

// f and h of the first `count` expansions, on a scale up to `highest`.
function drawPlot(tree, canvas, highest, count) {
  const { width, height, pen } = surface(canvas);
  const { nodes: { f, h }, steps: { node: expanded } } = tree;
  const [left, right, top, bottom] = [12 + pen.measureText(number(highest)).width, width - 18, 9, height - 20];
  const x = (step) => left + ((right - left) * step) / Math.max(1, expanded.length - 1);
  const y = (value) => bottom - ((bottom - top) * Math.min(value, highest)) / highest;
  const write = (text, left, top, align) => ((pen.textAlign = align), pen.fillText(text, left, top));

  pen.textBaseline = "middle";
  pen.strokeStyle = pen.fillStyle = colour("dropped");
  pen.stroke(new Path2D(`M${left} ${top}V${bottom}H${right}`));
  pen.fillStyle = getComputedStyle(canvas).color;
  for (const value of [0, highest]) write(number(value), left - 5, y(value), "right");
  write("1", left, bottom + 11, "left");
  write("expansion", (left + right) / 2, bottom + 11, "center");
  write(number(expanded.length), right, bottom + 11, "right");
  if (count === 0) return;

  const lines = [["h", (node) => h[node], 6], ["f", (node) => f[node], -3]];
  // Where many expansions share a pixel, the line spans their least and greatest.
  const stride = Math.ceil(expanded.length / Math.max(1, right - left));
  for (const [name, value, nudge] of lines) {
    pen.beginPath();
    for (let step = 0; step < count; step += stride) {
      const values = expanded.slice(step, Math.min(count, step + stride)).map(value);
      for (const end of [Math.max(...values), Math.min(...values)]) pen.lineTo(x(step), y(end));
    }
    pen.strokeStyle = pen.fillStyle = colour(name);
    pen.lineWidth = stride > 1 ? 1 : 2;
    pen.stroke();
    write(name, x(count - 1) + 6, y(value(expanded[count - 1])) + nudge, "left");
  }
}
