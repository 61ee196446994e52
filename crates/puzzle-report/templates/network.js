// Draws a search on its graph, in place of its tree: the names and the costs, the expanded nodes, the frontier and the path.
/* global surface, colour, zoomed, disc, label, ring, drawMeeting, number, placesFor, WAITING */
/* exported networkPicture */

/**
 * The lines to draw. Two moves that undo each other at one cost share a line, which has no arrow.
 * @param {Network} network
 */
function linesOf({ edges }) {
  const costs = new Map(edges.map(([from, to, cost]) => [`${from},${to}`, cost]));
  const lines = edges.map(([from, to, cost]) => {
    const back = costs.get(`${to},${from}`);
    return { from, to, cost, isOneWay: back !== cost, hasTwin: back !== undefined && back !== cost };
  });
  return lines.filter(({ from, to, isOneWay }) => isOneWay || from < to);
}

/**
 * The shape of a line between two nodes of that radius, and the place for its cost.
 * @param {ReturnType<typeof linesOf>[number]} line
 * @param {Point[]} ends
 * @param {number} radius
 */
function shapeOf({ isOneWay, hasTwin }, [[x, y], [toX, toY]], radius) {
  const length = Math.hypot(toX - x, toY - y) || 1;
  const [alongX, alongY] = [(toX - x) / length, (toY - y) / length];
  /** @type {(forward: number, aside: number) => Point} */
  const point = (forward, aside) => [x + forward * alongX - aside * alongY, y + forward * alongY + aside * alongX];
  const [shift, tip, size] = [hasTwin ? radius / 2 : 0, length - radius - 1, Math.min(9, radius)];
  const arrow = isOneWay ? `M${point(tip - size, shift - size / 2)}L${point(tip, shift)}L${point(tip - size, shift + size / 2)}` : "";
  return { shape: `M${point(0, shift)}L${point(tip, shift)}${arrow}`, middle: point(length / 2, 2.5 * shift) };
}

/**
 * The direction from a node that is furthest from all of its lines.
 * @param {Point} centre
 * @param {Point[]} neighbours
 */
function freeSide([x, y], neighbours) {
  const angles = neighbours.map(([otherX, otherY]) => Math.atan2(otherY - y, otherX - x)).sort((one, other) => one - other);
  const gaps = angles.map((angle, index) => (angles[index + 1] ?? angles[0] + 2 * Math.PI) - angle);
  const widest = gaps.indexOf(Math.max(...gaps));
  return angles.length ? angles[widest] + gaps[widest] / 2 : -Math.PI / 2;
}

/** @typedef {{ middle: Point, reach: number[] }} Box Its reach is half of its width and of its height. */

/**
 * The box for a name beside a node. It is on the side that is wanted, or else on the nearest one where it covers the least.
 * @param {Point} centre
 * @param {number} gap How far from the centre the box begins.
 * @param {number} wanted An angle.
 * @param {number[]} reach
 * @param {Box[]} taken
 * @returns {Box}
 */
function boxBeside(centre, gap, wanted, reach, taken) {
  /** @type {(one: Box, other: Box, axis: number) => number} */
  const shared = (one, other, axis) => Math.max(0, one.reach[axis] + other.reach[axis] - Math.abs(one.middle[axis] - other.middle[axis]));
  const around = { middle: centre, reach: reach.map((it) => gap + 2 * it) };
  const near = taken.filter((it) => shared(around, it, 0) && shared(around, it, 1));
  const boxes = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map((twelfths) => {
    const angle = wanted + (twelfths * Math.PI) / 6;
    const shares = [Math.cos(angle), Math.sin(angle)].map((share) => Math.max(-1, Math.min(1, 1.3 * share)));
    return { middle: /** @type {Point} */ (shares.map((share, axis) => centre[axis] + share * (gap + reach[axis]))), reach };
  });
  const covered = boxes.map((box) => near.reduce((sum, it) => sum + shared(box, it, 0) * shared(box, it, 1), 0));
  return boxes[covered.indexOf(Math.min(...covered))];
}

/**
 * @param {TextData} data
 * @param {Network} network
 * @returns {Picture}
 */
function networkPicture(data, network) {
  const indices = new Map(network.names.map((name, index) => [name, index]));
  const indexOf = (/** @type {string} */ name) => indices.get(name) ?? 0;
  const hasPlaces = network.places.length > 0;
  const places = hasPlaces ? network.places.map(([x, y]) => [x, -y]) : placesFor(network, indexOf(data.board));
  const [least, most] = [Math.min, Math.max].map((end) => [0, 1].map((axis) => places.reduce((found, it) => end(found, it[axis]), places[0][axis])));
  const [lines, neighbours] = [linesOf(network), places.map(() => /** @type {number[]} */ ([]))];
  for (const { from, to } of lines) neighbours[from].push(to), neighbours[to].push(from);

  return (tree, { canvas, zoom, selected }) => {
    const { width, height, pen } = surface(canvas);
    const vertex = (/** @type {number} */ node) => indexOf(tree.texts[tree.nodes.board[node]]);
    const fits = [width, height].map((length, axis) => (length - 2 * [Math.min(80, width / 10), 38][axis]) / (most[axis] - least[axis] || 1e-9));
    // Coordinates keep their proportions, and places that were found may be stretched.
    const scales = fits.map((fit) => Math.min(fit, Math.min(...fits) * (hasPlaces ? 1 : 2)));
    const [across, down] = [width, height].map((length, axis) => {
      const place = (/** @type {number} */ index) => length / 2 + scales[axis] * (places[index][axis] - (least[axis] + most[axis]) / 2);
      const enlarged = zoomed(length, zoom, place(vertex(selected ?? 0)));
      return (/** @type {number} */ index) => enlarged(place(index));
    });
    const centre = (/** @type {number} */ index) => /** @type {Point} */ ([across(index), down(index)]);
    const room = zoom * Math.sqrt((width * height) / places.length);
    const [radius, hasLabels] = [Math.max(1.5, Math.min(12, room / 11)), room > 45];
    const path = tree.isAtEnd && tree.path ? tree.path.map(indexOf) : [];
    const shown = new Map([...tree.byState().values()].map((node) => [vertex(node), node]));
    // The edge by which the search has reached each node.
    const parents = new Map([...shown].map(([index, node]) => [index, vertex(tree.nodes.parent[node] ?? node)]));
    const next = new Map(path.map((index, step) => [index, path[step + 1]]));

    const shapes = lines.map((line) => {
      const { from, to, isOneWay } = line;
      const isUsed = (/** @type {Map<number, number>} */ links, /** @type {number[]} */ [one, other]) =>
        links.get(one) === other || (!isOneWay && links.get(other) === one);
      const kind = isUsed(next, [from, to]) ? "path" : isUsed(parents, [to, from]) ? "expanded" : "dropped";
      return { ...shapeOf(line, [centre(from), centre(to)], radius), kind, cost: line.cost };
    });
    for (const [kind, thickness] of Object.entries({ dropped: 1 / 8, expanded: 1 / 4, path: 1 / 2 })) {
      [pen.strokeStyle, pen.lineWidth] = [colour(kind), Math.max(1, radius * thickness)];
      pen.stroke(new Path2D(shapes.filter((it) => it.kind === kind).map((it) => it.shape).join("")));
    }
    const inks = Object.fromEntries(["paper", "expanded", "waiting", "dropped", "path", "selected"].map((name) => [name, colour(name)]));
    for (const index of places.keys()) {
      const [node, [x, y], isGoal] = [shown.get(index), centre(index), data.goals.includes(network.names[index])];
      const isEnd = isGoal || network.names[index] === data.board;
      const shape = isGoal ? new Path2D(`M${x - radius} ${y - radius}h${2 * radius}v${2 * radius}h${-2 * radius}z`) : disc([x, y], radius);
      pen.fillStyle = inks[node === undefined ? "paper" : tree.states[node] === WAITING ? "waiting" : tree.when[node] ? "expanded" : "paper"];
      [pen.strokeStyle, pen.lineWidth] = isEnd ? [inks.path, 3] : [inks.dropped, 1];
      pen.fill(shape);
      pen.stroke(shape);
    }
    if (hasLabels) {
      const size = Math.round(Math.max(11, Math.min(17, room / 9)));
      const isInView = (/** @type {Point} */ [x, y]) => x > -60 && x < width + 60 && y > -20 && y < height + 20;
      const taken = [...places.keys()].map(centre).filter(isInView).map((middle) => ({ middle, reach: [radius, radius] }));
      const reachOf = (/** @type {string} */ text) => [pen.measureText(text).width / 2 + 2, size / 2];
      pen.font = `${size - 1}px ${getComputedStyle(canvas).fontFamily}`;
      for (const { cost, middle } of shapes.filter((it) => isInView(it.middle))) {
        taken.push({ middle, reach: reachOf(number(cost)) });
        label(pen, number(cost), middle, getComputedStyle(canvas).color);
      }
      pen.font = `600 ${size}px ${getComputedStyle(canvas).fontFamily}`;
      for (const [index, name] of network.names.entries()) {
        if (!isInView(centre(index))) continue;
        const box = boxBeside(centre(index), radius + 3, freeSide(centre(index), neighbours[index].map(centre)), reachOf(name), taken);
        taken.push(box);
        label(pen, name, box.middle, inks.selected);
      }
    }
    const at = (/** @type {number} */ node) => centre(vertex(node));
    if (tree.isAtEnd && tree.meeting) drawMeeting(pen, tree.meeting.map(at));
    if (selected !== undefined) ring(pen, at(selected), radius);
    return { nodes: [...shown.values()], at };
  };
}
