// What the command's pages share with the site, where it takes real navigation, frames or screens.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { SCREENS, areOnScreen, launch, puzzle, records, serve, violations, withPage } from "./support.mjs";

const folder = mkdtempSync(join(tmpdir(), "pages-"));
const [browser, site] = [await launch(), await serve(folder)];
after(() => (rmSync(folder, { recursive: true }), browser.close()));

/** Opens the page that a command line writes. */
const written = (line, screen, use) => withPage(browser, SCREENS[screen], async (page) => {
  assert.equal(puzzle(...line.split(" "), "--html", join(folder, "page.html")).status, 0);
  await page.goto(`${site}page.html`);
  await use(page);
});

const file = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
const MAP = `grid:map=${file("a.map", "type octile\nheight 4\nwidth 6\nmap\n....@.\n.TT.@.\n....@@\nWW....\n")}`;
const GRAPH = `graph:edges=${file("roads", "S A 1\nS B 4\nA B 2.5\nB G 3\nA G 12\nB C 1\nC G 1.25\n")}`;

const seek = (page, step) => page.locator("#search [name=position]").fill(String(step));
const waiting = async (page) => Number((await page.textContent(".facts")).match(/([\d,]+) waiting/)[1].replace(",", ""));

/** How many pixels of the first tree have a colour of the legend. */
const pixels = (page, name) => page.evaluate((name) => {
  const [canvas, wanted] = [document.querySelector(".tree"), getComputedStyle(document.querySelector(`.legend .${name}`), "::before").color];
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((_, at) => at % 4 === 0 && `rgb(${data[at]}, ${data[at + 1]}, ${data[at + 2]})` === wanted).length;
}, name);

test("a page in a frame that is hidden or has no size draws once it is shown", () => written("trace 867254301", "desktop", async (page) => {
  for (const style of ["display:none", "width:0;height:0;border:0"]) {
    writeFileSync(join(folder, "outer.html"), `<iframe src="page.html" style="${style}"></iframe>`);
    await page.goto(`${site}outer.html`);
    await page.locator("iframe").evaluate((frame) => (frame.style = "width:900px;height:700px"));
    await page.frames()[1].waitForFunction(() => [...document.querySelectorAll("canvas")].every((canvas) =>
      canvas.width > 300 && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)));
  }
}));

test("A* waits on each state that it has generated and not expanded, once", () => written("trace 23415x768 -H misplaced", "desktop", async (page) => {
  const boards = records("trace", "23415x768", "-H", "misplaced").map(({ board }) => board.flat().join(""));
  const neighbours = (board) => [...board].flatMap((tile, cell) => {
    const blank = board.indexOf("0");
    const isBeside = Math.abs((cell % 3) - (blank % 3)) + Math.abs(Math.floor(cell / 3) - Math.floor(blank / 3)) === 1;
    return isBeside ? [board.replace(/./g, (it) => (it === tile ? "0" : it === "0" ? tile : it))] : [];
  });
  for (const step of [1, 50, 700, boards.length]) {
    const closed = new Set(boards.slice(0, step));
    await seek(page, step);
    assert.equal(await waiting(page), new Set([...closed].flatMap(neighbours).filter((it) => !closed.has(it))).size);
  }
}));

test("every number of every algorithm's page is that of the text, in every domain", () => withPage(browser, SCREENS.desktop, async (page) => {
  const algorithms = puzzle("solve", "--help").stdout.match(/--algorithm[^]*?: (astar.*?)(?: \[|\n)/)[1].split(", ");
  assert.ok(algorithms.length > 25);
  const tasks = ["413726058 -H manhattan", `--domain ${MAP} 0,0 --goal 5,3`, `--domain ${GRAPH} S --goal G`, "--domain pancake 3,1,4,2", "--domain hanoi 11", "--domain topspin 1,3,2,4,6,5"];
  for (const task of tasks) {
    const usable = algorithms.filter((name) => !task.includes("--domain") || !["constructive", "anytime"].includes(name));
    const words = (names) => ["trace", ...task.split(" "), "--node-limit", "25", ...names.flatMap((name) => ["-a", name])];
    puzzle(...words(usable), "--html", join(folder, "all.html"));
    await page.goto("data:text/html,");
    await page.goto(`${site}all.html`);
    const seen = await page.evaluate(() => {
      const [slider, panels] = [document.querySelector("[name=position]"), [...document.querySelectorAll(".panel")]];
      const read = (panel) => [...panel.querySelectorAll(".values, .facts, .open tbody tr")].map((it) => it.innerText).join("|");
      return Array.from({ length: slider.max }, (_, step) => {
        Object.assign(slider, { value: step + 1 }).dispatchEvent(new Event("input"));
        return panels.map(read);
      });
    });
    assert.equal(await page.locator(".panel").count(), usable.length, task);
    for (const [index, name] of usable.entries()) {
      const lines = puzzle(...words([name]), "--open", "--format", "json").stdout.split("\n").filter(Boolean).map(JSON.parse);
      const expected = lines.map(({ step, g, h, f, bound, waiting, open }) => {
        const sides = ["forward", "backward"].map((side) => open.filter((it) => it.side === side));
        const text = (board) => (typeof board === "string" ? board : board.map((row) => row.join(" ")).join("/"));
        const rows = sides.flatMap((nodes) => nodes.slice(0, sides[1].length ? 4 : 8)).map((it) => [text(it.board), it.g, it.h, it.f].join("\t"));
        return [`Step ${step}: ${waiting} waiting${bound === null ? "" : `, bound ${bound}`}`, `g ${g} + h ${h} = f ${f}`, ...rows].join("|");
      });
      assert.deepEqual(seen.slice(0, lines.length).map((panels) => panels[index]), expected, `${name}: ${task}`);
    }
  }
}));

test("a click on any cell selects its cheapest node, and water has a colour", () => written(`trace --domain ${MAP} 0,0 --goal 5,3 -a dijkstra`, "desktop", async (page) => {
  assert.ok((await pixels(page, "water")) > 100);
  const { width, height } = await page.locator(".tree").boundingBox();
  const scale = Math.min(width / 6, height / 4);
  for (const { board, g } of records("trace", "--domain", MAP, "0,0", "--goal", "5,3", "-a", "dijkstra")) {
    const [x, y] = board.split(",").map(Number);
    await page.locator(".tree").click({ position: { x: width / 2 + scale * (x - 2.5), y: height / 2 + scale * (y - 1.5) } });
    assert.equal(await page.textContent(".values"), `g ${g} + h 0 = f ${g}`);
  }
}));

test("a graph is drawn with its names and costs, and its path at the end", () => written(`trace --domain ${GRAPH} S --goal G`, "desktop", async (page) => {
  assert.ok((await pixels(page, "path")) > 1000);
  const written = await page.evaluate(() => {
    const [pen, texts] = [document.querySelector(".tree").getContext("2d"), []];
    pen.fillText = (text) => texts.push(text);
    document.querySelector("[name=back]").click();
    return texts;
  });
  assert.deepEqual(written.sort(), ["1", "1", "1.25", "12", "2.5", "3", "4", "A", "B", "C", "G", "S"]);
  assert.deepEqual(await violations(page), []);
}));

test("a solution's line is whole and runs through the meeting, even where the search is cut off", async () => {
  for (const variant of ["bidirectional-bfs", "mm/manhattan", "bae/manhattan", "arastar/misplaced", "bfs", "idastar/misplaced"]) {
    await written(`trace 867254301 --variant ${variant}`, "desktop", async (page) => {
      const { runs: [{ expanded, search: { line, meeting, nodes } }] } = JSON.parse(await page.textContent("#data"));
      assert.equal(new Set(line.map((node) => nodes.board[node])).size, 32, variant);
      if (meeting) assert.deepEqual(line.slice(line.indexOf(meeting[0])).slice(0, 2), meeting);
      assert.equal(await page.textContent(".totals b"), expanded.toLocaleString("en"));
    });
  }
});

test("a large board keeps tiles that can be read, and a push is one move", async () => {
  await written("solve --random 1 --size 20 -a constructive", "phone", async (page) => {
    assert.ok(await page.locator(".next").evaluate((tile) => parseFloat(getComputedStyle(tile).fontSize) > 10));
    assert.ok(await areOnScreen(page, ".next"));
  });
  await written("solve 123056478 --metric multi", "phone", async (page) => {
    await page.click("[name=forward]");
    assert.deepEqual([await page.textContent(".advice"), await page.textContent(".count")], ["Slide 7, 8 left ←", "1 of 2 moves made"]);
  });
});

test("what a beam has discarded does not wait", async () => {
  for (const algorithm of ["beam:width=20", "fast-beam:width=20"]) {
    await written(`trace 23415x768 -a ${algorithm} -H manhattan`, "desktop", async (page) => {
      await seek(page, 230);
      const count = await waiting(page);
      assert.ok(count > 5 && count <= 60, `${algorithm}: ${count}`);
    });
  }
});

test("the solution and the meeting of two sides show at the end alone", () => written("trace 23415x768 -a mm -H manhattan", "desktop", async (page) => {
  assert.ok((await pixels(page, "path")) > 100 && (await pixels(page, "meeting")) > 20);
  for (const step of [0, 20]) {
    await seek(page, step);
    assert.deepEqual([await pixels(page, "path"), await pixels(page, "meeting")], [0, 0]);
  }
}));

test("Back and reload keep the place", () => written("trace 23415x768 -a astar -a greedy", "desktop", async (page) => {
  await seek(page, 17);
  await page.selectOption("[name=variant]", "1");
  await page.locator("#solution [name=position]").fill("5");
  await page.waitForURL(/move=5/);
  const counts = await page.locator(".count").allTextContents();
  assert.match(counts.join(), /^17 of .*,5 of/);
  await page.reload();
  assert.deepEqual(await page.locator(".count").allTextContents(), counts);
  await page.goto("data:text/html,elsewhere");
  await page.goBack();
  assert.deepEqual(await page.locator(".count").allTextContents(), counts);
}));

test("on a phone, the controls and the board are on the screen together", async () => {
  await written("solve --random 1 --size 4", "phone", async (page) => {
    assert.ok(await areOnScreen(page, ".board", ".advice", ".transport"));
    assert.deepEqual(await violations(page), []);
  });
  await written("trace 23415x768 -H misplaced -H manhattan", "phone", async (page) => {
    assert.ok(await areOnScreen(page, "#search .transport", ".tree", ".node"));
    await page.locator(".panel:last-child .node").scrollIntoViewIfNeeded();
    assert.ok(await areOnScreen(page, "#search .transport", ".panel:last-child .node"));
    assert.deepEqual(await violations(page), []);
  });
});

test("an unsolvable board's trace says that it writes no page", () => {
  const { status, stderr } = puzzle("trace", "213456780", "--html", join(folder, "none.html"));
  assert.deepEqual([status, /no page was written/.test(stderr)], [1, true]);
});
