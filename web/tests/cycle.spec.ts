// The cycle, its islands, and the files that are saved.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dumbo, EXAMPLE, expect, inFolder, test } from "./support.ts";

test("the cycle and the islands are the command's, and the list takes the view there", async ({
  app,
  page,
}) => {
  const grid = dumbo("generate 200x150 --seed 4");
  const cycle = JSON.parse(dumbo("cycle --json", grid)) as Record<string, number>;
  const catalog = JSON.parse(dumbo("islands --json", grid)) as { islands: number; kinds: { name: string }[] };
  await app.open("#size=200x150&seed=4");
  for (const key of ["transient", "period", "flashes_per_cycle"]) {
    await expect(page.locator(".figures")).toContainText(BigInt(cycle[key] ?? -1).toLocaleString("en-US"));
  }
  await expect(page.getByText(`${catalog.islands} islands of ${catalog.kinds.length} kinds`)).toBeVisible();
  const more = page.getByRole("button", { name: "Show more" });
  while (await more.isVisible()) await more.click();
  const names = await page.locator(".islands code").allTextContents();
  expect(names).toHaveLength(catalog.islands);
  expect(new Set(names)).toEqual(new Set(catalog.kinds.map(({ name }) => name)));

  const last = page.locator(".islands button").last();
  const [row = 0, column = 0] =
    /at row (\d+), column (\d+)/
      .exec(await last.innerText())
      ?.slice(1)
      .map(Number) ?? [];
  await last.click();
  await expect(page).toHaveURL(/region=/);
  const view = /region=(\d+),(\d+),(\d+)x(\d+)/.exec(page.url())?.slice(1).map(Number);
  const [top = 0, left = 0, width = 0, height = 0] = view ?? [];
  expect([row >= top, row < top + height, column >= left, column < left + width, width < 60]).not.toContain(
    false,
  );
  await expect(page.locator("rect.island")).toBeInViewport();
});

test("an island opens as the command's grid, with its outline, and Undo leads back", async ({
  app,
  page,
}) => {
  await app.open("#size=100x100&seed=1&wrap=1");
  const opener = app.button("Open as a grid of its own");
  await expect(opener).toBeDisabled();
  await page.locator(".islands button").first().click();
  const name = await page.locator(".opener code").innerText();
  const rows = dumbo(`islands --wrap --kind ${name} --extract`, dumbo("generate 100x100 --seed 1"));
  await opener.click();
  await expect(app.box).toHaveValue(rows.trimEnd());
  await expect(page.locator(".islands [aria-current=true] code")).toHaveText(name);
  await expect(page.locator("rect.island").first()).toBeInViewport();
  await expect(page).toHaveURL(/wrap=1/);
  await app.button("Undo").click();
  await expect(page).toHaveURL(/size=100x100/);
  await expect(opener).toBeDisabled();
});

test("the period map lies over the cells", async ({ app, page }) => {
  await app.open("#size=100x100&seed=1");
  const picture = () =>
    page
      .locator(".board canvas")
      .first()
      .evaluate((it: HTMLCanvasElement) => it.toDataURL());
  await expect(page.locator(".legend")).toBeVisible();
  const plain = await picture();
  await app.button("Period map").click();
  await expect.poll(picture).not.toBe(plain);
  await app.board.hover();
  await expect(page.locator(".explanation")).toContainText(/period \d+/);
  await app.button("Period map").click();
  await expect.poll(picture).toBe(plain);
});

test("saved pictures are the command's, byte for byte", async ({ app }) => {
  const holds = async (button: string, args: string, name: string) => {
    const theirs = inFolder((folder) => {
      dumbo(`${args} ${join(folder, name)}`, EXAMPLE);
      return readFileSync(join(folder, name));
    });
    expect((await app.saved(button)).equals(theirs), args).toBe(true);
  };
  await app.open("#step=7");
  await holds("Save PNG", "render --steps 7 -o", "out.png");
  await holds("Save plot", "render --theme light -o", "out.svg");
  await holds("Save map", "cycle --legend --map", "out.png");
  await app.field("First step").fill("1");
  await app.field("Last step").fill("3");
  await app.field("GIF frame").selectOption("1 wave");
  await app.field("Digits").check();
  await holds("Save GIF", "render --from 1 --steps 3 --waves --digits -o", "out.gif");
  await app.field("First step").fill("9");
  await app.button("Save GIF").click();
  await expect(app.alert).toContainText("Step 9 is after step 3");
});
