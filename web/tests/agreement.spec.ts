// Whatever a user does, the box, the board, the answers and the address are of one grid under one rule.
// Each run is seeded. `SEEDS=100 npm test agreement` makes more of them.

import { digitsOnBoard, watchDigits } from "./board.ts";
import { type App, EXAMPLE, expect, inHaste, RING, run, test } from "./support.ts";

const SEEDS = Number(process.env.SEEDS ?? 3);
const TURNS = 30;

const TEXTS = [
  EXAMPLE,
  `${EXAMPLE}\n`,
  RING,
  "[[1, 2, 3], [3, 0, 1]]",
  "1203\n3310\n0123\n",
  "123\n4x6\n789",
];
const LINKS = [
  `#grid=${RING}&step=2`,
  "#grid=123/321&threshold=3&neighbors=4&wrap=1",
  "#size=6x5&seed=3&levels=1-8&step=1e3",
  "#puzzle=1&seed=7&step=12&map=1",
  "#wrap=1",
];

type Pick = <T>(among: readonly T[]) => T;

function picker(seed: number): Pick {
  let state = Math.imul(seed, 0x9e3779b9) >>> 0;
  return <T>(among: readonly T[]) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return among[Math.floor((state / 2 ** 32) * among.length)] as T;
  };
}

function actsOf(app: App, pick: Pick): Record<string, () => Promise<unknown>> {
  const { page } = app;
  // A button that is off is pressed all the same.
  const press = (...names: string[]) => app.button(pick(names)).dispatchEvent("click");
  // It passes over the entries of the check, which has no board.
  const travel = (way: "back" | "forward") => () =>
    page.evaluate(async (way) => {
      const here = navigation.currentEntry?.index ?? 0;
      const entries = navigation.entries().filter(({ url }) => !url?.includes("check=1"));
      const goal =
        way === "back"
          ? entries.findLast(({ index }) => index < here)
          : entries.find(({ index }) => index > here);
      if (goal) await navigation.traverseTo(goal.key).finished;
    }, way);
  return {
    paste: () => app.paste(pick(TEXTS)),
    type: () => app.box.press(pick(["0", "7", "Backspace", "Enter"])),
    drop: () => app.drop(app.board, "in.txt", Buffer.from(pick([...TEXTS, "\0"]))),
    choose: () => press("Example", "Clear"),
    generate: async () => {
      await app.field("Size").fill(pick(["7x4", "5 x 5", "ten"]));
      await app.field("Levels").fill(pick(["", "1-8"]));
      await app.field("Seed").fill(pick(["1", "2,000"]));
      await press("Random");
    },
    threshold: () => app.field("Threshold").selectOption(pick(["3", "7", "9", "9"])),
    neighbors: () => app.field("Neighbors").selectOption(pick(["4", "8"])),
    wrap: () => app.field("Wrap").dispatchEvent("click"),
    step: () => press("Next step", "Next step", "Previous step", "Restart"),
    jump: () => app.goTo(pick(["5", "1e2"])),
    // The cell stays picked. On a busy machine, Escape would cancel the reading of the grid instead.
    paint: async () => {
      for (const key of ["Enter", pick(["1", "9"])]) await app.board.press(key);
    },
    undo: () => press("Undo", "Undo", "Redo"),
    link: () => page.evaluate((link) => (location.hash = link), pick(LINKS)),
    back: travel("back"),
    forward: travel("forward"),
    check: async () => {
      await press("Check a solution");
      await press("Explore");
      await press("Show answers");
    },
  };
}

const results = new Map<string, string | null>();

/** What the command prints, or null if it refuses. */
function command(args: string, input = ""): string | null {
  const key = `${args}\n${input}`;
  if (!results.has(key)) {
    const { status, stdout } = run(args.split(" "), input);
    results.set(key, status === 0 ? stdout : null);
  }
  return results.get(key) ?? null;
}

const flagsOf = (threshold: string, neighbors: string, wrap: boolean) =>
  `--threshold ${threshold} --neighbors ${neighbors}${wrap ? " --wrap" : ""}`;

/** The grid, the rule and the step that the address stands for. */
function addressed(url: string, keptText: string | undefined) {
  const keys = new URLSearchParams(new URL(url).hash.slice(1));
  const key = (name: string, unless = "") => keys.get(name) ?? unless;
  const flags = flagsOf(key("threshold", "9"), key("neighbors", "8"), key("wrap") === "1");
  const levels = keys.has("levels") ? `--levels ${key("levels")}` : `--threshold ${key("threshold", "9")}`;
  let text = keys.has("local") ? keptText : key("grid", EXAMPLE);
  if (keys.has("size")) text = command(`generate ${key("size")} --seed ${key("seed")} ${levels}`) ?? "";
  if (keys.has("puzzle")) text = command(`generate --puzzle --seed ${key("seed")}`) ?? "";
  return { text, flags, step: Number(key("step", "0")) };
}

/** Gives the box and the rule. */
async function agrees(app: App): Promise<string[]> {
  const { busy, box, threshold, neighbors, wrap, step, answers, remarks, url, keptText } =
    await app.page.evaluate(() => {
      const find = (selector: string) => document.querySelector(selector) as HTMLInputElement;
      return {
        busy: find(".board").ariaBusy,
        box: find("#grid").value,
        threshold: find("[aria-label=Threshold]").value,
        neighbors: find("[aria-label=Neighbors]").value,
        wrap: find("[aria-labelledby=rule] [type=checkbox]").checked,
        step: Number(find(".counters strong").textContent.replace(/\D/g, "")),
        answers: [find("#part1").textContent, find("#part2").textContent],
        remarks: find("#remarks").textContent,
        url: location.href,
        keptText: (history.state as { source?: { text?: string } } | null)?.source?.text,
      };
    });
  expect(busy).toBe("false");
  const flags = flagsOf(threshold, neighbors, wrap);
  const solved = command(`solve --json ${flags}`, box);
  const { part1 = "–", part2 = "–" } = JSON.parse(solved ?? "{}") as Record<string, number | null>;
  expect(answers).toEqual([String(part1), String(part2 ?? "never")]);
  expect(remarks.includes("Not the puzzle's rule")).toBe(flags !== flagsOf("9", "8", false));
  expect(await app.page.locator("#remarks .fault").count()).toBe(solved || !box.trim() ? 0 : 1);

  const after = (steps: number, text: string) => command(`run --steps ${steps} ${flags}`, text);
  expect(await digitsOnBoard(app)).toBe(after(step, box)?.replaceAll("\n", "") ?? null);

  const link = addressed(url, keptText);
  expect([link.flags, link.step]).toEqual([flags, step]);
  // A painted grid that its rule refuses has no text in the history.
  if (solved ?? link.text !== undefined) expect(after(0, link.text ?? "")).toBe(after(0, box));
  if (url.includes("local") && keptText !== undefined && !keptText.includes("/")) expect(keptText).toBe(box);
  return [box, flags];
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`all agrees after each of the acts of seed ${seed}, and after a reload`, async ({ app, page }) => {
    const pick = picker(seed);
    const acts = Object.entries(actsOf(app, pick));
    const done: string[] = [];
    const act = async () => {
      const [name, work] = pick(acts);
      done.push(name);
      await work();
    };
    const settled = async () => {
      let shown: string[] = [];
      const look = async () => (shown = await agrees(app));
      await expect(look, done.join()).toPass({ intervals: [30, 60, 100], timeout: 30_000 });
      return shown;
    };
    await page.emulateMedia({ reducedMotion: "reduce" });
    await watchDigits(app);
    await app.open();
    for (let turn = 0; turn < TURNS; turn++) {
      if (pick([true, false, false])) await inHaste(app, () => act().then(act));
      else await act();
      const shown = await settled();
      if (turn % 6 !== 5) continue;
      done.push("reload");
      await page.reload();
      expect(await settled(), done.join()).toEqual(shown);
    }
  });
}
