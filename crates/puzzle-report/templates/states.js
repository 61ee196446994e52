// The states of a domain other than tiles, which are text. `board.js` has the same for boards.
/* exported textStates */

/**
 * What the view of a search needs to know of them.
 * @param {TextData} data
 */
function textStates(data) {
  /**
   * Returns the function that shows a node's state in `frame`, or the start if there is no node.
   * @param {HTMLElement} frame
   * @returns {(tree: SearchTree, node?: number) => void}
   */
  function view(frame) {
    frame.className = "text";
    frame.removeAttribute("role");
    return (tree, node) => {
      frame.textContent = node === undefined ? data.board : tree.texts[tree.nodes.board[node]];
    };
  }

  /** @type {States["nameOf"]} */
  const nameOf = (tree, node) => tree.texts[tree.nodes.board[node]];
  return { noun: "state", view, nameOf };
}
