// The page's speed. It prints a table of docs/performance.md, and fails only on a wrong answer.

import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { dumbo, expect, ROOT, test } from "../tests/support.ts";
import { CLASSIC } from "../wasm/pkg/constants.ts";
import type * as Wasm from "../wasm/pkg/dumbo_wasm.js";
import { baseline } from "./baseline.ts";

test.use({ viewport: { width: 1440, height: 900 } });

test.describe.configure({ mode: "serial" });

const rows = ["| In the page | Measured |", "|---|---|"];
const row = (what: string, measured: string) => rows.push(`| ${what} | ${measured} |`);
test.afterAll(() => console.log(`\n${rows.join("\n")}\n`));

test("download", async ({ app, page }) => {
  const bodies: Promise<Buffer>[] = [];
  page.on("response", (response) => response.url().startsWith("http") && bodies.push(response.body()));
  await app.open();
  await app.answers(1656, 195);
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  row("Download before the first answer, gzipped", `${(bytes / 1000).toFixed(0)} kB`);
});

test("stepping", async ({ page }) => {
  await page.route("**/bench/*", (route) => {
    const name = route.request().url().split("/").pop() ?? "";
    if (name === "blank") return route.fulfill({ contentType: "text/html", body: "" });
    return route.fulfill({ path: join(ROOT, "web/wasm/pkg", name) });
  });
  await page.goto("bench/blank");
  await page.addScriptTag({ content: `var reportProgress = () => {}, baseline = ${baseline.toString()}` });
  const { ours, plain } = await page.evaluate(
    async ([glue, rule]) => {
      const wasm = (await import(glue)) as typeof Wasm;
      await wasm.default({ module_or_path: "dumbo_wasm_bg.wasm" });
      const levels = wasm.Reading.generate("1024x1024", "1", "0", null, rule).levels();
      const { baseline } = window as unknown as typeof import("./baseline.ts");
      const best = (work: () => number) => {
        const runs = Array.from({ length: 5 }, () => {
          const start = performance.now();
          const flashes = work();
          return { flashes, ms: performance.now() - start };
        });
        return runs.reduce((best, run) => (run.ms < best.ms ? run : best));
      };
      return {
        ours: best(() =>
          new wasm.World(1024, levels, rule).flashes(0n, 200).reduce((sum, more) => sum + more),
        ),
        plain: best(() => baseline(levels, 1024, 200)),
      };
    },
    ["./dumbo_wasm.js", CLASSIC] as const,
  );
  expect(ours.flashes).toBe(plain.flashes);
  const ratio = (plain.ms / ours.ms).toFixed(1);
  row("200 steps of 1024x1024", `${ours.ms.toFixed(0)} ms: ${ratio} times as fast as the baseline`);
});

test("frames", async ({ app, page }) => {
  await app.open("#size=1024x1024&seed=1");
  await expect(page.locator(".islands")).toBeVisible();
  await expect(page.locator(".working")).toHaveCount(0);
  await app.field("Speed").selectOption("50");
  await app.button("Play").click();
  // Each picture of the board has new pixels, and is drawn in a frame of the screen.
  const fps = await page.evaluate(async () => {
    let frames = 0;
    const pen = document.querySelector("canvas")?.getContext("2d") as CanvasRenderingContext2D;
    const draw = pen.drawImage.bind(pen);
    pen.drawImage = (...args: unknown[]) => {
      frames++;
      Reflect.apply(draw, pen, args);
    };
    const start = performance.now();
    await new Promise((done) => setTimeout(done, 5000));
    return (1000 * frames) / (performance.now() - start);
  });
  await expect(app.counters).toContainText(/Step [1-9]/);
  row("Playing 1024x1024 at the top speed of 50", `${fps.toFixed(0)} frames a second`);
});

for (const [size, isPasted] of [
  ["1024x1024", true],
  ["2048x2048", false],
] as const) {
  test(`main thread, ${size}`, async ({ app, page }) => {
    const grid = dumbo(`generate ${size} --seed 1`);
    await app.open();
    await app.answers(1656, 195);
    await page.evaluate((text) => navigator.clipboard.writeText(text), isPasted ? grid : "");
    const tasks = await page.evaluateHandle(() => {
      const lengths: number[] = [];
      const watcher = new PerformanceObserver((list) =>
        lengths.push(...list.getEntries().map((it) => it.duration)),
      );
      watcher.observe({ type: "longtask" });
      return lengths;
    });
    if (isPasted) await app.box.press("Control+v");
    else await page.evaluate((size) => (location.hash = `#size=${size}&seed=1`), size);
    await expect(page.locator(".islands")).toBeVisible({ timeout: 100_000 });
    await expect(page.locator(".working")).toHaveCount(0);
    const longest = Math.max(0, ...(await tasks.jsonValue()));
    await app.agrees(grid);
    row(
      `The main thread's longest task while ${size} is read and proved`,
      longest ? `${longest} ms` : "Under 50 ms",
    );
  });
}
