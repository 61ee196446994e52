// Boards: arrays of tiles, row by row, with 0 for the blank. `data` has the start and the goal as rows.

// The blank's cell at the start, and after each of the moves. A move is one letter, or a run of the same.
function blanksAlong({ board }, moves) {
  const columns = board[0].length;
  const [strides, blanks] = [{ u: -columns, d: columns, l: -1, r: 1 }, [board.flat().indexOf(0)]];
  for (const move of moves) blanks.push(blanks.at(-1) + move.length * strides[move[0]]);
  return blanks;
}

// Takes the blank along its row or column.
function slide({ board }, tiles, from, to) {
  const stride = Math.sign(to - from) * (Math.abs(to - from) < board[0].length ? 1 : board[0].length);
  for (let cell = from; cell !== to; cell += stride) [tiles[cell], tiles[cell + stride]] = [tiles[cell + stride], 0];
}

// Fills `frame` with tiles, and returns the function that puts them where a board has them.
function boardView(frame, data) {
  const [columns, goal] = [data.board[0].length, data.goal.flat()];
  frame.style.setProperty("--rows", data.board.length);
  frame.style.setProperty("--columns", columns);
  frame.style.setProperty("--digits", Math.max(2, String(goal.length - 1).length));
  const pieces = goal.map((_, tile) => Object.assign(document.createElement("span"), { textContent: tile }));
  frame.append(...pieces.slice(1));
  // A large board keeps tiles that can be read, and scrolls within its parent to where the blank is.
  const viewport = frame.parentElement?.matches(".viewport") && Math.max(columns, data.board.length) > 10 ? frame.parentElement : null;
  if (viewport) Object.assign(viewport, { className: "viewport large", tabIndex: 0, role: "group", ariaLabel: "The board" });
  // `next` is the tiles to mark.
  return (tiles, next = []) => {
    const [blank, side] = [tiles.indexOf(0), viewport && frame.clientWidth / columns];
    viewport?.scrollTo(side * ((blank % columns) + 0.5) - viewport.clientWidth / 2, side * (Math.floor(blank / columns) + 0.5) - viewport.clientHeight / 2);
    tiles.forEach((tile, cell) => {
      pieces[tile].style.translate = `${100 * (cell % columns)}% ${100 * Math.floor(cell / columns)}%`;
      pieces[tile].className = next.includes(tile) ? "next" : tile === goal[cell] ? "home" : goal.includes(tile) ? "" : "free";
    });
    frame.setAttribute("aria-label", tiles.map((tile, cell) => (cell && cell % columns === 0 ? "/ " : "") + (tile || "blank")).join(" "));
  };
}

// What the view of a search needs to know of boards. `states.js` has the same for other domains.
function boardStates(data) {
  const [start, columns] = [data.board.flat(), data.board[0].length];

  function tilesOf({ nodes: { parent, blank }, roots }, node) {
    const line = [node];
    while (parent[line.at(-1)] !== null) line.push(parent[line.at(-1)]);
    const tiles = [...roots.get(line.pop())];
    for (const next of line.reverse()) slide(data, tiles, blank[parent[next]], blank[next]);
    return tiles;
  }

  // Returns the function that shows a node's board in `frame`, or the start if there is no node.
  function view(frame) {
    const show = boardView(frame, data);
    return (tree, node) => show(node === undefined ? start : tilesOf(tree, node));
  }

  // A board on one line, as the command writes it.
  const nameOf = (tree, node) => tilesOf(tree, node).map((tile, cell) => (cell ? (cell % columns ? " " : "/") : "") + tile).join("");
  return { noun: "board", view, nameOf };
}
