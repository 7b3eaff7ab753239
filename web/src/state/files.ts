// The files of the learner's program, and which of them is run.

import { batch, computed, signal } from "@preact/signals";
import { EXAMPLE_TEXT } from "./grid.ts";
import { type CodeFile, holdsOnlyGrid, importsOf, isForeignName, languageOf, stemOf } from "./language.ts";
import { complaint } from "./notice.ts";
import { remembered } from "./settings.ts";
import { textOf } from "./text.ts";

const MAX_FILES = 50;
const MAX_FILE_MB = 1;

const BLANK: CodeFile = { name: "", text: "" };

const kept = remembered("files");
export const mainChoice = remembered("main");

export const files = computed((): [CodeFile, ...CodeFile[]] => {
  try {
    const all = JSON.parse(kept.value) as Record<string, unknown>;
    const [first = BLANK, ...rest] = Object.entries(all).map(([name, text]) => ({
      name,
      text: String(text),
    }));
    return [first, ...rest];
  } catch {
    return [BLANK];
  }
});

export const hasCode = computed(() => files.value[0] !== BLANK);

function keep(all: CodeFile[]): void {
  const wanted = all.filter(({ name, text }) => name || text);
  if (wanted.length > MAX_FILES) throw new Error(`The page takes ${MAX_FILES} files.`);
  kept.value =
    wanted.length > 0 ? JSON.stringify(Object.fromEntries(wanted.map((it) => [it.name, it.text]))) : "";
}

const PASTED_NAMES = { python: "day11.py", javascript: "day11.js", other: "day11" };

export function nameOf(file: CodeFile): string {
  if (file.name) return file.name;
  let name = PASTED_NAMES[languageOf(file) ?? "other"];
  while (files.value.some((other) => other.name === name)) name = `pasted_${name}`;
  return name;
}

/** In any language, so that an older file does not run in the place of `main.rs`. */
export const codeFiles = computed(() =>
  files.value.filter((file) => !file.name || languageOf(file) || isForeignName(file.name)),
);

/**
 * The files that may be a solution: no other imports them, and they are more than a grid.
 * Of `a.py` with `import b`, `b.py` and `data.py` with only rows of digits, that is `a.py`.
 */
const solutions = computed(() => {
  const imported = codeFiles.value.flatMap((file) =>
    importsOf(file).filter((stem) => stem !== stemOf(nameOf(file))),
  );
  return codeFiles.value.filter(
    (file) => !imported.includes(stemOf(nameOf(file))) && !holdsOnlyGrid(file.text),
  );
});

/** Unless one is chosen, the latest solution. */
export const main = computed((): CodeFile | undefined => {
  const chosen = codeFiles.value.find((file) => nameOf(file) === mainChoice.value);
  return chosen ?? solutions.value.at(-1) ?? codeFiles.value[0];
});

/** The file that holds their puzzle input: `input.txt` before `11.txt`, and never `sample.txt` or the example. */
export function inputAmong(all: CodeFile[]): CodeFile | undefined {
  const digits = (text: string) => text.replace(/\D/g, "");
  const grids = all
    .filter(({ name, text }) => name && !/test|sample|example/i.test(name) && holdsOnlyGrid(text))
    .filter(({ text }) => digits(text) !== digits(EXAMPLE_TEXT));
  return grids.find(({ name }) => /input/i.test(name)) ?? grids[0];
}

/** The name of the file in the editor. */
export const openName = signal<string | null>(null);
export const opened = computed(
  () => files.value.find((file) => nameOf(file) === openName.value) ?? main.value ?? files.value[0],
);

export function edit(name: string, text: string): void {
  keep(files.value.map((file) => (file.name === name ? { name, text } : file)));
}

export function removeFile(gone: CodeFile): void {
  keep(files.value.filter((file) => file !== gone));
}

/** The file that was run stays so. It throws for a name that will not do. */
export function startFile(name: string): void {
  if (!/^[^/\\]+$/.test(name)) throw new Error("Give a name without a folder, such as helper.py.");
  if (hasCode.value && files.value.some((file) => nameOf(file) === name)) {
    throw new Error(`There is a file ${name} already.`);
  }
  batch(() => {
    if (main.value?.text) mainChoice.value = nameOf(main.value);
    keep([...files.value, { name, text: "" }]);
    openName.value = name;
  });
}

async function read(file: File): Promise<CodeFile> {
  const refuse = (why: string | null) =>
    Promise.reject(new Error(`${file.name} was not added. ${why ?? ""}`));
  const text = await textOf(file, MAX_FILE_MB).catch((error: unknown) => refuse(complaint(error)));
  return text.includes("\0") ? refuse("It is not text.") : { name: file.name, text };
}

/** A file takes the place of one with its name, and a new solution is the one to run. */
export async function addFiles(given: File[]): Promise<CodeFile[]> {
  const added = await Promise.all(given.map(read));
  const isAdded = (file: CodeFile) => added.some(({ name }) => name === file.name);
  // Of solutions that come together, one that the page can run is the latest.
  added.sort((one, other) => Number(isForeignName(other.name)) - Number(isForeignName(one.name)));
  batch(() => {
    keep([...files.value.filter((file) => !isAdded(file)), ...added]);
    const isChoiceAdded = added.some(({ name }) => name === mainChoice.value);
    if (solutions.value.some(isAdded) && !isChoiceAdded) mainChoice.value = "";
    openName.value = null;
  });
  return added;
}
