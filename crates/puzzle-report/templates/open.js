// The table of the nodes that wait, in their order.
/* global number */
/* exported openList */

/** The nodes of each side that it lists. */
const LISTED = 8;

/**
 * Fills `holder`, and returns the function that brings it up to date.
 * @param {HTMLElement} holder
 * @param {SearchTree} tree
 * @param {(tree: SearchTree, node: number) => string} nameOf
 * @param {(node: number) => void} onSelect
 * @returns {(selected?: number) => void}
 */
function openList(holder, tree, nameOf, onSelect) {
  holder.innerHTML = `<table><caption></caption><thead><tr><th>open list<th>g<th>h<th>f</thead><tbody></tbody></table>`;
  const table = /** @type {HTMLTableElement} */ (holder.firstElementChild);
  const { g, h, f, side } = tree.nodes;
  return (selected) => {
    const sides = [0, 1].map((which) => tree.open.filter((node) => side[node] === which));
    const listed = sides.flatMap((nodes) => nodes.slice(0, sides[1].length ? LISTED / 2 : LISTED));
    table.tBodies[0].replaceChildren();
    for (const node of listed) {
      const row = Object.assign(table.tBodies[0].insertRow(), { onclick: () => onSelect(node) });
      row.className = `${side[node] ? "backward" : ""} ${node === selected ? "chosen" : ""}`;
      for (const text of [nameOf(tree, node), ...[g, h, f].map((values) => number(values[node]))]) row.insertCell().textContent = text;
    }
    const more = tree.open.length > listed.length ? `And ${number(tree.open.length - listed.length)} more. ` : "";
    const order = tree.isOrdered ? "The next to be taken comes first." : "They are in the order in which the search takes them later, and the rest by f.";
    table.createCaption().textContent = tree.open.length ? more + order : "No node waits.";
  };
}
