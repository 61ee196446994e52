// A recorded search as a tree: where each node is drawn, and what it is at any step.
const [UNSEEN, DROPPED, EXPANDED, WAITING, ON_PATH] = [0, 1, 2, 3, 4];

class Tree {
  // `page.d.ts` describes a run's search. A parent comes before its children.
  constructor({ path, search }) {
    const { nodes, steps, roots } = search;
    Object.assign(this, search, { path, roots: new Map(roots), size: nodes.parent.length });
    // JSON has no number for the estimate of a dead end.
    const amounts = (values) => values.map((value) => (value === "inf" ? Infinity : value));
    [nodes.h, steps.bound] = [amounts(nodes.h), amounts(steps.bound)];
    nodes.f = nodes.f.length ? amounts(nodes.f) : nodes.g.map((g, node) => g + nodes.h[node]);
    this.children = nodes.parent.map(() => []);
    nodes.parent.forEach((parent, node) => parent !== null && this.children[parent].push(node));
    [this.states, this.isOnPath] = [new Uint8Array(this.size), new Uint8Array(this.size)];
    for (const node of this.line) this.isOnPath[node] = 1;
    // The step at which each node was last expanded, counted from 1.
    this.when = new Uint32Array(this.size);
    this.layOut();
  }

  // Leaves are spread evenly from 0 to 1, and a parent stands over its children.
  layOut() {
    const { parent, side } = this.nodes;
    const [leaves, left, width] = [0, 0, 0].map(() => new Float64Array(this.size));
    [this.x, this.depth, this.deepest] = [new Float64Array(this.size), new Uint32Array(this.size), [0, 0]];
    for (let node = this.size - 1; node >= 0; node--) {
      leaves[node] ||= 1;
      if (parent[node] !== null) leaves[parent[node]] += leaves[node];
    }
    for (let node = 0; node < this.size; node++) {
      if (parent[node] === null) width[node] = 1;
      let edge = left[node];
      for (const child of this.children[node]) {
        [left[child], width[child]] = [edge, (width[node] * leaves[child]) / leaves[node]];
        this.depth[child] = this.depth[node] + 1;
        edge += width[child];
      }
      this.deepest[side[node]] = Math.max(this.deepest[side[node]], this.depth[node]);
    }
    for (let node = this.size - 1; node >= 0; node--) {
      const below = this.children[node];
      this.x[node] = below.length ? (this.x[below[0]] + this.x[below.at(-1)]) / 2 : left[node] + width[node] / 2;
    }
    this.leaves = leaves.reduce((most, count) => Math.max(most, count), 1);
    this.levelOrder = Uint32Array.from(parent.keys()).sort(
      (a, b) => side[a] - side[b] || this.depth[a] - this.depth[b] || this.x[a] - this.x[b],
    );
  }

  // Sets the states to what they are after `count` expansions. A side starts afresh at each root.
  seek(count) {
    const { nodes: { parent, side, g }, steps: { node: expanded, bound }, waits, states, when } = this;
    const since = [0, 0];
    states.fill(UNSEEN);
    when.fill(0);
    for (let step = 0; step < count; step++) if (parent[expanded[step]] === null) since[side[expanded[step]]] = step;
    for (let step = 0; step < count; step++) if (step >= since[side[expanded[step]]]) when[expanded[step]] = step + 1;
    for (let node = 0; node < this.size; node++) {
      if (when[node]) states[node] = EXPANDED;
      else if (parent[node] !== null && when[parent[node]] && g[node] !== null) states[node] = DROPPED;
    }
    [this.current, this.bound, this.isAtEnd] = [expanded[count - 1], bound[count - 1] ?? null, count === expanded.length];
    this.open = count ? waits.node.filter((_, wait) => waits.from[wait] < count && count <= waits.until[wait]) : expanded.slice(0, 1);
    for (const node of this.open) states[node] = WAITING;
    // The part of the solution that was not recorded shows only at the end.
    for (const node of this.isAtEnd ? this.line : []) states[node] ||= ON_PATH;
  }

  // For each state that is shown, the node that stands for it: the one that was expanded last, or else that waits.
  byState() {
    const [best, { board }, { states, when }] = [new Map(), this.nodes, this];
    const rank = (node) => (states[node] === EXPANDED ? 1 + when[node] : Number(states[node] === WAITING));
    for (let node = 0; node < this.size; node++) {
      if (states[node] === UNSEEN || (states[node] === DROPPED && !(this.isAtEnd && this.isOnPath[node]))) continue;
      const other = best.get(board[node]);
      if (other === undefined || rank(node) > rank(other)) best.set(board[node], node);
    }
    return best;
  }

  // What has become of a node, in words.
  describe(node) {
    const { nodes: { board, side, f }, states } = this;
    const isTwin = (state, other) => other !== node && state >= EXPANDED && board[other] === board[node] && side[other] === side[node];
    const fate = () => {
      if (states[node] === EXPANDED) return `expansion ${number(this.when[node])}`;
      if (states[node] === WAITING) return `number ${number(this.open.indexOf(node) + 1)} in the open list`;
      if (states[node] === ON_PATH) return "on the solution";
      if (this.bound !== null && f[node] > this.bound) return "over the bound";
      return this.isDepthFirst ? "forgotten" : states.some(isTwin) ? "a duplicate" : "discarded";
    };
    return fate() + (side[node] ? ", from the goal" : "") + (this.isAtEnd && this.meeting?.includes(node) ? ", where the sides meet" : "");
  }
}
