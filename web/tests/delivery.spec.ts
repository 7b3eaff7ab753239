// The page and the command are given the same files and no other help, and must find the same way in.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { agrees, edited, type Files, giveFiles, JS, openCode, PYTHON, verdict } from "./checking.ts";
import { WRONG_JS, WRONG_PYTHON } from "./checking.ts";
import { type App, dumbo, EXAMPLE, expect, ROOT, test } from "./support.ts";

const grid = dumbo("generate --puzzle --seed 4");
const program = (name: string) =>
  readFileSync(join(ROOT, "crates/dumbo-cli/tests/data/programs", name), "utf8");

/** The right program, with another way to its text. */
const js = (text: string) =>
  edited(JS, [/const text = .*/, `const fs = require("fs"); const text = ${text};`]);

async function tell(app: App, files: Files, words: string | RegExp, flags = ""): Promise<void> {
  const command = "a.py" in files ? "python3 a.py" : "node a.js";
  await giveFiles(app, files);
  await app.field("Time limit").selectOption("120");
  await agrees(app, files, `${flags} --timeout 120 -- ${command}`.trim());
  await expect(verdict(app)).toContainText(words);
}

test("both find the route to a program", async ({ app }) => {
  await openCode(app);
  const onSample = js('fs.readFileSync("sample.txt", "utf8")');
  const afterTest = js(`fs.readFileSync("sample.txt", "utf8").startsWith("5483")
    ? fs.readFileSync("input.txt", "utf8") : process.exit(1)`);
  const both = { "input.txt": grid, "sample.txt": EXAMPLE };
  await tell(
    app,
    { "a.js": js('fs.readFileSync(process.argv[2], "utf8")') },
    /all 12 grids.*one more argument/s,
  );
  await tell(app, { "a.js": onSample, ...both }, /all 12 grids.*not on your input.*sample.txt/s);
  await tell(app, { "a.js": afterTest, ...both }, /all 12 grids.*put in input.txt/s);
  await tell(app, { "a.js": afterTest, "sample.txt": EXAMPLE }, "all 12 grids");
});

test("both find the form that a program needs", async ({ app }) => {
  await openCode(app);
  const head = `import sys
file = sys.stdin.read().split("\\n")
assert all(file)
if True:`;
  const python = edited(PYTHON, ['with open("input.txt") as file:', head]);
  await tell(app, { "a.py": python }, /all 12 grids.*a final newline/s);
  await tell(app, { "a.py": python, "input.txt": `${grid}\n` }, /input.txt has a final newline/);

  // These give up on a form that they cannot read.
  const windows = { "a.js": program("windows-lines.js") };
  await tell(app, windows, /all 12 grids.*Unix line ends/s);
  await tell(app, { ...windows, "input.txt": grid.replaceAll("\n", "\r\n") }, "all 12 grids");
  await app.field("Part").selectOption("2");
  const files = { "a.js": program("final-newline.js") };
  await tell(app, files, /all 12 grids.*a final newline/s, "--part 2");
});

test("both end an experiment once it has printed enough", async ({ app }) => {
  await openCode(app);
  // On a grid that is mostly zeros, as those of the experiments are, they print for ever.
  const python = `${WRONG_PYTHON}
while open("input.txt").read().count("0") > 50:
    print()`;
  const javascript = `${WRONG_JS}
while (text.split("0").length > 50) console.log();`;
  await tell(app, { "a.py": python }, /smallest/i);
  await tell(app, { "a.js": javascript }, /smallest/i);
});
