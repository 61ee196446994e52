// What to do for one move of the blank, which slides those tiles.
const advice = (tiles, move) => `Slide ${tiles.join(", ")} ${{ u: "down ↓", d: "up ↑", l: "right →", r: "left ←" }[move]}`;

// The moves of a solution, each as its letters. Where tiles that are pushed together count once, a move has several.
const movesOf = ({ metric }, letters) => letters.match(metric === "multi" ? /(.)\1*/g : /./g) ?? [];

// Fills `section` with a solution whose tiles slide.
function player(section, data) {
  section.innerHTML = `
    <select name="variant" aria-label="Whose solution to play"></select>
    <p class="verdict"></p>
    <div class="viewport"><div class="board" role="img"></div></div>
    <p class="advice" aria-live="polite"></p>
    <div class="transport"></div>`;
  const part = (selector) => section.querySelector(selector);
  const [show, choice] = [boardView(part(".board"), data), part("[name=variant]")];
  let moves, blanks, tiles, shown;

  const controls = transport(part(".transport"), { noun: "move", speeds: [1, 2, 4, 10, 100, 1000], speed: 2 }, () => moves.length, (position) => {
    for (; shown < position; shown++) slide(data, tiles, blanks[shown], blanks[shown + 1]);
    for (; shown > position; shown--) slide(data, tiles, blanks[shown], blanks[shown - 1]);
    const move = moves[position] ?? "";
    const stride = (blanks[position + 1] - blanks[position]) / move.length;
    const next = [...move].map((_, step) => tiles[blanks[position] + (step + 1) * stride]);
    show(tiles, next);
    part(".advice").textContent = move ? advice(next, move[0]) : data.runs[choice.value].moves === null ? "" : "Solved";
    part(".count").textContent = `${number(position)} of ${counted(moves.length, "move")} made`;
    place.replace({ move: position || null });
  });

  function load(position) {
    const run = data.runs[choice.value];
    [moves, tiles, shown] = [movesOf(data, run.moves ?? ""), data.board.flat(), 0];
    blanks = blanksAlong(data, moves);
    part(".verdict").textContent = run.verdict;
    controls.jump(position);
  }

  choice.append(...data.runs.map((run, index) => new Option(run.name, index)));
  choice.value = place.get("solution");
  if (choice.value === "") choice.value = Math.max(0, data.runs.findIndex((run) => run.moves !== null));
  choice.hidden = data.runs.length === 1;
  choice.onchange = () => (place.replace({ solution: choice.value }), load(0));
  load(parseInt(place.get("move")) || 0);
  return controls;
}
