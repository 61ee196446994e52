// The built site, used as a person would, and held to the command's answers.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { SCREENS, SITE, areOnScreen, launch, records, serve, violations, withPage } from "./support.mjs";

const [chromium, firefox, site] = [await launch(), await launch("firefox"), await serve(SITE)];
after(() => Promise.all([chromium.close(), firefox.close()]));

const says = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
const tab = (page, name) => page.getByRole("tab", { name }).click();
const press = (page, name) => page.getByRole("button", { name }).click();
const cell = (page, row, column) => page.getByRole("button", { name: `row ${row}, column ${column}` });
const inAddress = (page, name, value) => page.waitForFunction(([name, value]) => new URLSearchParams(location.hash.slice(1)).get(name) === value, [name, value]);
const isProven = (page, amount) => says(page, "[data-state=proven] #headline", new RegExp(`\\b${amount}\\b`));
const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.tagName);

/** Drags from the middle of something by that many pixels: with a finger where the page has touch, and else with the mouse. */
async function swipe(page, locator, [right, down]) {
  const box = await locator.boundingBox();
  const points = [0, 0.5, 1].map((share) => ({ x: box.x + box.width / 2 + share * right, y: box.y + box.height / 2 + share * down }));
  if (await page.evaluate(() => navigator.maxTouchPoints > 0)) {
    const session = await page.context().newCDPSession(page);
    for (const [index, point] of points.entries()) await session.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints: [point] });
    return session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  for (const [index, { x, y }] of points.entries()) {
    await page.mouse.move(x, y);
    if (!index) await page.mouse.down();
  }
  await page.mouse.up();
}

test("the site is at most 1 MB compressed", () => {
  const bytes = readdirSync(SITE).reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  assert.ok(bytes > 100_000 && bytes <= 1_000_000, `${bytes} bytes`);
});

test("a browser that lacks something is told what", async () => {
  for (const [lack, message] of [[() => (WebAssembly.validate = () => false), "SIMD"], [() => (CSS.supports = () => false), "colours"]]) {
    await withPage(chromium, {}, async (page) => {
      await page.addInitScript(lack);
      await page.goto(site);
      await says(page, "#loading-message", message);
    });
  }
});

test("following keeps the screen awake, and nothing else does", () => withPage(chromium, SCREENS.phone, async (page) => {
  await page.addInitScript(() => (navigator.wakeLock.request = async () => {
    globalThis.locks = (globalThis.locks ?? 0) + 1;
    return { release: () => globalThis.locks-- };
  }));
  await page.goto(`${site}#board=123056478&tab=follow`);
  await press(page, "Next");
  await page.waitForFunction(() => globalThis.locks === 1);
  await tab(page, "Play");
  await page.waitForFunction(() => globalThis.locks === 0);
}));

for (const [where, browser, options] of [
  ["Chromium on a phone", chromium, SCREENS.phone],
  ["Chromium on a desktop", chromium, SCREENS.desktop],
  ["Firefox, narrow", firefox, { viewport: SCREENS.phone.viewport }],
]) {
  const at = (name, hash, use, more = {}) => test(`${where}: ${name}`, () => withPage(browser, { ...options, ...more }, async (page) => {
    await page.goto(`${site}#${hash}`);
    await page.locator("body:not(.loading)").waitFor();
    await use(page);
  }));

  test(`${where}: a failed load is told, and once it has loaded it needs no server`, () => withPage(browser, options, async (page) => {
    let down = /wasm$/;
    const own = await serve(SITE, (name) => down.test(name));
    await page.goto(`${own}#board=123056478`);
    await says(page, "#loading-message", "could not be loaded");
    down = /^$/;
    await press(page, "Try again");
    await isProven(page, "3 moves");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    down = /./;
    // As from a home screen, the address is bare.
    await page.goto(own);
    await isProven(page, "3 moves");
  }));

  at("a random board is proven at the command's length, in plain words", "", async (page) => {
    await says(page, "#detail", "proven");
    await isProven(page, `${records("solve", await page.inputValue("#text"))[0].length} moves`);
    assert.ok(await areOnScreen(page, "#title", "#status", "#setup .board", "#show-solution", "nav"));
    assert.doesNotMatch(await page.locator("body").innerText(), /metric|bound|heuristic|astar/i);
  });

  at("every form, goal and rule costs what the command says", "board=123456780", async (page) => {
    await page.click("#more summary");
    for (const [text, goal, metric] of [
      ["23415x768", "blank-last", "multi"],
      ["start = [[2, 8, 3], [1, 6, 4], [7, 0, 5]]", "spiral", "heavy"],
      ["Homework 3\n8 6 7\n2 5 4\n3 0 1", "fringe", "single"],
      ["id,board\na,7 2 4 0 8/6 1 9 3 5", "row", "single"],
    ]) {
      await page.locator("#text").evaluate((field, value) => Object.assign(field, { value }).dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" })), text);
      await page.selectOption("#goal", goal);
      await page.selectOption("#metric", metric);
      await isProven(page, records("solve", text, "--goal", goal, "--metric", metric)[0].cost);
    }
    await press(page, "3×3");
    await page.fill("#text", "867254301");
    await page.selectOption("#goal", "own");
    await page.fill("#own-goal", "? ? ?/? 1 ?/0 ? ?");
    await isProven(page, records("solve", "867254301", "--goal", "????1?0??")[0].length);
  });

  at("a mistyped tile is kept and marked, and no result stands beside it", "board=1,2/3,3", async (page) => {
    await says(page, "#notice", "Tile 3 appears twice");
    await press(page, "3×3");
    await says(page, "#detail", "proven");
    await page.fill("#text", "1 2 3/4 5 5/7 8 0");
    await says(page, "#text-fault", "5 is there twice, and 6 is missing");
    await tab(page, "Solution");
    await says(page, "#headline", "Finish your puzzle first");
    await press(page, "Go on");
    await page.reload();
    await says(page, "#headline", "Check the marked tiles");
    assert.deepEqual([await page.inputValue("#text"), await page.locator(".wrong").allTextContents()], ["1 2 3/4 5 5/7 8 0", ["5", "5"]]);
    await page.fill("#text", "283164705");
    await says(page, "#headline", "cannot be solved");
    await press(page, "Solve it into a spiral");
    await isProven(page, "5 moves");
    assert.notEqual(await focused(page), "BODY");
  });

  at("half a board is not solved as a smaller one, unless that is asked for", "board=123456780", async (page) => {
    await page.fill("#text", "");
    await page.locator("#text").pressSequentially("1 2 0 3");
    await says(page, "#detail", "use it as a 2×2 puzzle");
    await page.locator("#text").pressSequentially(" 4 5 6 7 8");
    await inAddress(page, "board", "1,2,0/3,4,5/6,7,8");
    await page.fill("#text", "");
    await page.locator("#text").pressSequentially("1 2 0 3");
    await press(page, "Use it as 2×2");
    await isProven(page, "1 move");
  });

  at("tiles are swapped and copied by touch, and a copy outlasts a look at the solution", "board=1,2,3/4,5,0", async (page) => {
    await cell(page, 2, 3).click();
    await cell(page, 2, 2).click();
    await isProven(page, "1 move");
    await press(page, "Enter my puzzle");
    for (const [row, column] of [[1, 2], [1, 3], [2, 1]]) await cell(page, row, column).click();
    await tab(page, "Solution");
    await tab(page, "Puzzle");
    await press(page, "Undo");
    await says(page, "#headline", "Where is 3");
    for (const [row, column] of [[2, 3], [1, 1], [2, 2]]) await cell(page, row, column).click();
    await inAddress(page, "board", "4,1,2/0,5,3");
    await isProven(page, "4 moves");
  });

  at("a puzzle that a random one has replaced can be brought back, even half of one", "board=123056478&tab=play", async (page) => {
    await press(page, "New easy game");
    await press(page, "New easy game");
    await press(page, "Bring back");
    await inAddress(page, "board", "123056478");
    await tab(page, "Puzzle");
    await press(page, "Enter my puzzle");
    for (const column of [1, 2]) await cell(page, 2, column).click();
    for (const size of ["4×4", "3×3"]) await press(page, size);
    await says(page, "#headline", "Where is 1");
    await press(page, "Bring back");
    await says(page, "#headline", "Where is 3");
    assert.ok(await page.locator("#bring-back").isHidden());
  });

  at("a long search shows no move until it is asked to, and stops", "", async (page) => {
    await page.click("#more summary");
    await page.selectOption("#rows", "10");
    await page.selectOption("#columns", "10");
    await says(page, "#headline", "so far");
    await tab(page, "Solution");
    assert.equal(await page.locator("#follow .next").count(), 0);
    await press(page, "Start now");
    await says(page, "#progress", "Move 1 of");
    await page.locator("#position").fill(await page.getAttribute("#position", "max"));
    assert.equal(await page.locator("#follow .home").count(), 99);
    await tab(page, "Puzzle");
    await press(page, "Stop");
    await says(page, "#detail", /may be a shorter way.* at least \d+/);
  });

  at("a solution is followed by a tap, a swipe and a key, and keeps its place", "board=23415x768&tab=follow", async (page) => {
    await says(page, "#cue", "Slide 4 down");
    assert.ok(await areOnScreen(page, "#cue", "#follow .board", "#next"));
    await page.click("#cue");
    await swipe(page, page.locator("#follow .board"), [0, -60]);
    await page.keyboard.press("ArrowRight");
    await says(page, "#progress", "Move 4 of 19");
    await press(page, "Back");
    await tab(page, "Play");
    await tab(page, "Solution");
    await inAddress(page, "move", "2");
    await page.reload();
    await says(page, "#cue", "Slide 2 right");
  });

  at("a follower keeps their solution, and is offered a better one from where they are", "board=123056478&tab=follow&moves=uddudrr&move=2", async (page) => {
    await says(page, "#better", "saves 2 moves");
    assert.match(await page.textContent("#progress"), /^Move 3 of 7/);
    await page.click("#better");
    await inAddress(page, "moves", "uddrr");
    await says(page, "#progress", "Move 3 of 5");
    assert.notEqual(await focused(page), "BODY");
  });

  at("a push of several tiles is one move, and false moves from a link are not followed", "board=123056478&tab=follow&metric=multi&moves=ur", async (page) => {
    await says(page, "#cue", "Slide 4 up");
    await press(page, "Next");
    await says(page, "#cue", "Slide 7 8 left");
    await says(page, "#progress", "Move 2 of 2");
  });

  at("a game is played by swipes, taps and keys, with hints, and is then reviewed", "board=123056478&tab=play", async (page) => {
    await swipe(page, cell(page, 2, 3), [-60, 0]);
    await inAddress(page, "played", "rr");
    await page.reload();
    await cell(page, 2, 2).click();
    for (const [hint, key] of [["5 right", "Right"], ["4 up", "Up"], ["7 left", "Left"], ["8 left", "Left"]]) {
      await press(page, "Hint");
      await says(page, "#play-message", `Slide ${hint}`);
      await page.keyboard.press(`Arrow${key}`);
    }
    await says(page, "#play-message", "Solved with 7 moves. Best: 3");
    assert.ok(await areOnScreen(page, "#play .board", "#hint"));
    await says(page, "#review-summary", "2 moves lost ground");
    const { mistakes } = records("hint", "123056478", "--moves", "rrlldrr")[0];
    const expected = mistakes.map(({ number, tile, better }) => `Move ${number}: you slid ${tile}, and ${better.tile} was better`);
    assert.deepEqual(await page.locator("#mistakes button").allTextContents(), expected);
    await press(page, "Move 1:");
    await says(page, "#play .next", "4");
  });

  at("it works by keyboard alone", "board=1,2/3,0", async (page) => {
    await says(page, "#headline", "Already solved");
    await page.focus("#setup-tab");
    for (const key of ["Tab", "ArrowDown", "Enter", "ArrowRight", "Space"]) await page.keyboard.press(key);
    await isProven(page, "1 move");
    for (const key of ["Shift+Tab", "ArrowRight", "ArrowRight", "Tab", "ArrowLeft"]) await page.keyboard.press(key);
    await says(page, "#play-message", "Perfect");
  });

  const variants = ["astar/manhattan", "idastar:prune=automaton/linear-conflict", "bidirectional-astar/misplaced"];
  at("a race has the command's counts, and a variant that cannot run spoils no other", `board=23415x768&tab=race&variants=${variants.join("+")}`, async (page) => {
    await press(page, "Add a runner");
    await page.getByLabel("Heuristic 4").selectOption("multi-pdb");
    await says(page, ".refused", "is for --metric multi");
    assert.equal(await page.getAttribute("#race-board .board", "aria-label"), "2 3 4 / 1 5 blank / 7 6 8");
    for (const [index, variant] of variants.entries()) {
      const [algorithm, heuristic] = variant.split("/");
      const [{ expanded, length }] = records("solve", "23415x768", "-a", algorithm, "-H", heuristic);
      const text = await page.locator(".panel").nth(index).innerText();
      assert.ok(text.includes(`\n${length} moves`) && text.includes(`\n${expanded.toLocaleString("en")} expanded`), text);
    }
  });

  for (const colorScheme of browser === chromium ? ["light", "dark"] : []) {
    at(`no screen breaks a rule of accessibility in ${colorScheme}`, "board=123056478&played=rldrr", async (page) => {
      await says(page, "#detail", "proven");
      for (const [name, ready] of [["Solution", "#cue b"], ["Play", "#mistakes li"], ["Race", ".panel"], ["Puzzle", "#text"]]) {
        await tab(page, name);
        await page.locator(ready).first().waitFor();
        assert.deepEqual(await violations(page), [], name);
      }
      await page.click("#more summary");
      for (const text of ["1 2 2", "213456780"]) {
        await page.fill("#text", text);
        assert.deepEqual(await violations(page), [], text);
      }
    }, { colorScheme, reducedMotion: "reduce" });
  }
}
