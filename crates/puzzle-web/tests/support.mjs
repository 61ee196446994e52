// A browser, a server of static files, and the command, for the tests and the benchmark.
import { execFileSync, spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../..", import.meta.url));
export const SITE = join(root, "target/web");
export const tools = createRequire(join(root, ".ci/js/package.json"));

export const SCREENS = {
  phone: { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves a folder below a path of its own, with no header but a few types. A file is missing while it `isDown`. */
export async function serve(folder, isDown = () => false) {
  const server = createServer(async ({ url }, response) => {
    const name = url.replace(/^\/some\/where\//, "") || "index.html";
    const file = isDown(name) ? undefined : await readFile(join(folder, name)).catch(() => undefined);
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(file);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return `http://127.0.0.1:${server.address().port}/some/where/`;
}

/** Firefox is Debian's own, which Playwright drives through WebDriver BiDi. From 1.65 on, Playwright sends a command that Firefox 153 lacks. */
export function launch(name = "chromium") {
  const command = name === "firefox" ? "command -v firefox-esr || command -v firefox" : "command -v chromium";
  const executablePath = execFileSync("sh", ["-c", command], { encoding: "utf8" }).trim();
  return tools("playwright-core")[name].launch({ executablePath, channel: name === "firefox" ? "moz-firefox" : undefined });
}

/** Runs `use` on a new page. An error of the page's own, or a request to another site, fails it. */
export async function withPage(browser, options, use) {
  const context = await browser.newContext(options);
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.stack));
  context.on("request", (request) => /^(http:\/\/127\.0\.0\.1|data:)/.test(request.url()) || faults.push(request.url()));
  try {
    return await use(page);
  } finally {
    await context.close();
    // A fault of the page says more than the timeout that it has caused.
    // eslint-disable-next-line no-unsafe-finally
    if (faults.length) throw new Error(faults.join("\n"));
  }
}

/** What the command that `$PUZZLE` names prints. */
export function puzzle(...words) {
  const env = { ...process.env, PUZZLE_TABLES: join(root, "target/tmp/web-tables") };
  return spawnSync(process.env.PUZZLE, words, { encoding: "utf8", env, maxBuffer: 1 << 30 });
}

/** The records that it prints. */
export const records = (...words) => puzzle(...words, "--format", "json").stdout.trim().split("\n").map(JSON.parse);

/** Whether all of these elements are wholly on the screen, and the page is no wider than it. */
export function areOnScreen(page, ...selectors) {
  return page.evaluate((selectors) => document.documentElement.scrollWidth <= innerWidth && selectors.every((selector) => {
    const { top, bottom, height } = document.querySelector(selector).getBoundingClientRect();
    return height > 0 && top >= -1 && bottom <= innerHeight + 1;
  }), selectors);
}

/** The rules of accessibility that the page breaks. */
export async function violations(page) {
  await page.addScriptTag({ path: tools.resolve("axe-core/axe.min.js") });
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(", ")}`);
}
