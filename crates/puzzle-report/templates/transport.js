// Fills `bar` with controls to play, pause, step and scrub through the positions 0 to `last`. `show` is told
// each new one. The keys work anywhere within the bar's section, unless a control there needs them itself.
function transport(bar, { noun, speeds, speed: usual }, last, show) {
  bar.innerHTML = `
    <button name="first" aria-label="To the start" title="To the start (Home)">«</button>
    <button name="back" aria-label="One back" title="One back (←)">‹</button>
    <button name="play" title="Play or pause (space)">Play</button>
    <button name="forward" aria-label="One forward" title="One forward (→)">›</button>
    <button name="last" aria-label="To the end" title="To the end (End)">»</button>
    <select name="speed" aria-label="Speed, in ${noun}s a second"></select>
    <input name="position" type="range" min="0" aria-label="The ${noun}s made">
    <span class="count"></span>`;
  const control = (name) => bar.querySelector(`[name=${name}]`);
  const [slider, toggle, speed] = ["position", "play", "speed"].map(control);
  speed.append(...speeds.map((value) => new Option(`${value}/s`, value, false, value === usual)));
  let [position, frame] = [0, null];

  function go(to) {
    position = Math.max(0, Math.min(last(), to));
    slider.max = last();
    slider.value = position;
    show(position);
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    toggle.textContent = "Play";
  }

  function play() {
    if (position === last()) go(0);
    let [owed, before] = [0, null];
    const advance = (now) => {
      owed += (speed.value * Math.min(now - (before ?? now), 250)) / 1000;
      before = now;
      if (owed >= 1) go(position + Math.floor(owed));
      owed %= 1;
      if (position === last()) pause();
      else frame = requestAnimationFrame(advance);
    };
    toggle.textContent = "Pause";
    frame = requestAnimationFrame(advance);
  }

  const jump = (to) => (pause(), go(to));
  const actions = {
    first: () => jump(0),
    back: () => jump(position - 1),
    play: () => (frame === null ? play() : pause()),
    forward: () => jump(position + 1),
    last: () => jump(last()),
  };
  for (const [name, action] of Object.entries(actions)) control(name).onclick = action;
  slider.oninput = () => jump(slider.valueAsNumber);

  const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "forward", End: "last" };
  bar.closest("section").onkeydown = (event) => {
    const isTaken = event.defaultPrevented || event.target.matches(event.key === " " ? "button, select" : "select, [name=zoom]");
    if (isTaken || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[keys[event.key]]();
  };
  return { jump, pause };
}

// With the focus nowhere, keys go to the first section that is shown.
document.addEventListener("keydown", (event) => {
  if (event.target !== document.body) return;
  [...document.querySelectorAll("section")].find((section) => !section.closest("[hidden]"))?.onkeydown?.(event);
});
