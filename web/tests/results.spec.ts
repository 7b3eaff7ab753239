// The check of answers and printed grids.

import { copyFileSync, readFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isAccessible } from "./access.ts";
import { agrees, judged, verdict } from "./checking.ts";
import { dumbo, expect, RING, ROOT, test } from "./support.ts";

const grid = dumbo("generate --puzzle --seed 4");
const { part1, part2 } = JSON.parse(dumbo("solve --json", grid)) as { part1: number; part2: number };

test("answers get the command's verdicts, and bad ones an error", async ({ app, page }) => {
  await page.goto("./#check=1");
  await app.box.fill(grid);
  for (const [one, two, mistakes] of [
    [part1, part2, []],
    [part1, part2 - 100, ["continues-from-part1"]],
    [1656, "never", ["example-answer"]],
  ] as const) {
    await app.field("Your part 1").fill(String(one));
    await app.field("Your part 2").fill(String(two));
    const report = await agrees(app, { grid }, `grid --part1 ${one} --part2 ${two}`, "Check");
    expect(report?.mistakes).toEqual(mistakes);
  }
  await app.field("Your part 1").fill("many");
  await expect(verdict(app)).toContainText("before your last change");
  await judged(app, "Check");
  await expect(app.alert).toContainText("Your part 1:");
  await app.field("Your part 1").fill("");
  await app.field("Your output").fill("<b>no grid</b>");
  await judged(app, "Check");
  await expect(app.alert).toContainText("Your output: there is no 10x10 grid in it");
});

test("the first wrong grid stands beside the right one, and plays wave by wave", async ({ app, page }) => {
  const printed = readFileSync(join(ROOT, "docs/examples/printed.txt"), "utf8");
  await page.goto(`./#grid=${RING}&check=1`);
  await expect(app.box).toHaveValue(/^11111/);
  await app.drop(app.field("Your output"), "out.txt", Buffer.from(printed));
  await expect(app.field("Your output")).toHaveValue(printed);
  await agrees(app, { RING, printed }, "RING --trace printed", "Check");
  const theirs = page.locator(".cells").first();
  const right = page.locator(".cells").last();
  const levels = async (table: typeof right) =>
    (await table.locator("th ~ td").allTextContents()).map((it) => parseInt(it)).join("");
  expect(await levels(theirs)).toBe(printed.split("\n").slice(1, 6).join(""));
  expect(await levels(right)).toBe(dumbo("run --steps 1", RING).replaceAll("\n", ""));
  await expect(theirs.locator(".differs")).toHaveCount(8);
  await app.button("Previous wave").click();
  await expect(right.locator("caption")).toHaveText("Right, wave 2");
  await expect(right.locator(".asked")).toHaveText("12");
  await expect(page.locator(".explanation")).toContainText(/Row 1, column 1.*flashed in wave 1/);
  await app.field("Wave").fill("0");
  expect(await levels(right)).toBe(RING.replaceAll("/", ""));
  await app.button("Play step 1").click();
  await expect(right.locator("caption")).toHaveText("Right, after step 1");
  await isAccessible(page);
  await app.box.fill(grid);
  await expect(page.locator(".cells")).toHaveCount(0);
});

test("no part of the page gives an answer away until it is asked for", async ({ app, page }) => {
  const spoiler = new RegExp(`\\b(${part1}|${part1.toLocaleString("en-US")}|${part2})\\b`);
  const keepsThem = async () => expect(await page.locator("#app").innerHTML()).not.toMatch(spoiler);
  await app.open("#threshold=9&wrap=1");
  await app.button("Check a solution").click();
  await app.box.fill(grid);
  await app.field("Your part 1").fill("1000");
  await app.field("Your part 2").fill("1");
  await judged(app, "Check");
  await keepsThem();
  await app.button("Show answers").click();
  await expect(verdict(app)).toContainText(`The answer is ${part2}.`);
  await judged(app, "Check");
  await keepsThem();

  await app.button("Explore").click();
  await page.reload();
  await app.goTo("100");
  await app.isAt("100");
  await keepsThem();
  await expect(page.locator(".track path")).toHaveAttribute("d", "");
  await app.button("Show answers").click();
  await app.answers(part1, part2);
});

test.describe(() => {
  test.use({ tolerated: /ERR_FILE_NOT_FOUND/ });

  test("index.html alone says what the check needs", async ({ app, page }, { outputDir }) => {
    await mkdir(outputDir, { recursive: true });
    copyFileSync(join(ROOT, "web/dist/index.html"), join(outputDir, "index.html"));
    await page.goto(`${pathToFileURL(join(outputDir, "index.html")).href}#check=1`);
    await expect(app.alert).toContainText("check.js beside this page");
  });
});
