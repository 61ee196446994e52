// Draws a search on its map, in place of its tree: the walls, the expanded cells, the frontier and the path.
/* global surface, colour, zoomed, disc, ring, drawMeeting, WAITING */
/* exported mapPicture */

/** A map with a longer side than this is cropped to what has been searched so far, but to no less than half of it. */
const WHOLE_SIDE = 64;

/** @param {string} text A cell, as `X,Y`. */
const cellOf = (text) => /** @type {Point} */ (text.split(",").map(Number));

/**
 * For any count of expansions, the left, top, right and bottom of the cells that any search has expanded by then.
 * @param {SearchTree[]} trees
 * @returns {(count: number) => number[]}
 */
function reach(trees) {
  const boxes = [[Infinity, Infinity, -Infinity, -Infinity]];
  for (let step = 0; trees.some((tree) => step < tree.steps.node.length); step++) {
    const box = [...boxes[step]];
    for (const { steps, nodes, texts } of trees.filter((tree) => step < tree.steps.node.length)) {
      cellOf(texts[nodes.board[steps.node[step]]]).forEach((value, axis) => {
        [box[axis], box[axis + 2]] = [Math.min(box[axis], value), Math.max(box[axis + 2], value + 1)];
      });
    }
    boxes.push(box);
  }
  return (count) => boxes[Math.max(1, count)];
}

/**
 * All panels show the same part of the map.
 * @param {TextData} data
 * @param {MapPart} map
 * @param {SearchTree[]} trees
 * @returns {Picture}
 */
function mapPicture(data, { left, top, rows }, trees) {
  const terrain = { wall: new Path2D(), water: new Path2D() };
  rows.forEach((row, y) => {
    for (const run of row.matchAll(/#+|~+/g)) terrain[run[0][0] === "#" ? "wall" : "water"].rect(left + run.index, top + y, run[0].length, 1);
  });
  const [whole, searched] = [[left, top, left + rows[0].length, top + rows.length], reach(trees)];

  /** The first cell that is shown along an axis, and how many are. @param {number} axis @param {number} count */
  function span(axis, count) {
    const [first, length] = [whole[axis], whole[axis + 2] - whole[axis]];
    if (length <= WHOLE_SIDE || trees.every((tree) => tree.isAtEnd)) return [first, length];
    const [least, most] = [searched(count)[axis], searched(count)[axis + 2]];
    const wanted = Math.min(length, Math.max(WHOLE_SIDE / 2, most - least + 8));
    return [Math.max(first, Math.min(first + length - wanted, Math.floor((least + most - wanted) / 2))), wanted];
  }

  return (tree, { canvas, zoom, selected, count }) => {
    const { width, height, pen } = surface(canvas);
    const spans = [span(0, count), span(1, count)];
    const plain = Math.min(width / spans[0][1], height / spans[1][1]);
    const cell = (/** @type {number} */ node) => cellOf(tree.texts[tree.nodes.board[node]]);
    const [across, down] = [width, height].map((length, axis) => {
      const place = (/** @type {number} */ value) => (length - plain * spans[axis][1]) / 2 + plain * (value - spans[axis][0]);
      const enlarged = zoomed(length, zoom, place(cell(selected ?? 0)[axis] + 0.5));
      return (/** @type {number} */ value) => enlarged(place(value));
    });
    const [scale, nodes] = [plain * zoom, [...tree.byState().values()]];
    const layers = { ...terrain, expanded: new Path2D(), waiting: new Path2D() };
    for (const node of nodes) {
      if (tree.when[node] || tree.states[node] === WAITING) layers[tree.states[node] === WAITING ? "waiting" : "expanded"].rect(...cell(node), 1, 1);
    }
    pen.save();
    pen.transform(scale, 0, 0, scale, across(0), down(0));
    [pen.strokeStyle, pen.lineWidth] = [colour("wall"), 1 / scale];
    pen.strokeRect(left, top, rows[0].length, rows.length);
    for (const [name, cells] of Object.entries(layers)) {
      pen.fillStyle = colour(name);
      pen.fill(cells);
    }
    pen.restore();

    /** @type {(cell: Point) => Point} */
    const centre = ([x, y]) => [across(x + 0.5), down(y + 0.5)];
    const radius = Math.max(0.3 * scale, 4);
    pen.strokeStyle = pen.fillStyle = colour("path");
    pen.lineWidth = radius / 1.5;
    if (tree.isAtEnd && tree.path) pen.stroke(new Path2D(`M${tree.path.map(cellOf).map(centre).join("L")}`));
    pen.fill(disc(centre(cellOf(data.board)), radius));
    for (const [x, y] of data.goals.map(cellOf).map(centre)) pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    const at = (/** @type {number} */ node) => centre(cell(node));
    if (tree.isAtEnd && tree.meeting) drawMeeting(pen, tree.meeting.map(at));
    if (selected !== undefined) ring(pen, at(selected), radius);
    return { nodes, at };
  };
}
