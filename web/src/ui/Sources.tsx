// Grids that need no typing: the example, a practice input, a file, or a random one.

import { signal } from "@preact/signals";
import { Dices, FolderOpen } from "lucide-preact";
import { CLASSIC, NEW_SEEDS, type Setup } from "../engine/types.ts";
import { offer, openFile } from "../state/changes.ts";
import { EXAMPLE, setup } from "../state/grid.ts";
import { complaint } from "../state/notice.ts";
import { Fault, Field, FileButton } from "./controls.tsx";

const size = signal("40x30");
const levels = signal("");
const seed = signal("");
const fault = signal<string | null>(null);

setup.subscribe(({ source }) => {
  fault.value = null;
  if (source.kind !== "random") return;
  size.value = source.size;
  levels.value = source.levels ?? "";
});

function newSeed(): string {
  return String(Math.floor(Math.random() * NEW_SEEDS));
}

function choose(next: Setup): void {
  offer(next).catch((error: unknown) => (fault.value = complaint(error)));
}

function generate(event: Event): void {
  event.preventDefault();
  const given = { size: size.value.trim(), levels: levels.value.trim() || undefined };
  choose({
    source: { kind: "random", seed: seed.value.trim() || newSeed(), ...given },
    rule: setup.value.rule,
  });
}

export function Sources() {
  const { source, rule } = setup.value;
  return (
    <section aria-labelledby="sources">
      <h2 id="sources">Another grid</h2>
      <div class="row even">
        <button type="button" onClick={() => choose(EXAMPLE)}>
          Example
        </button>
        <button
          type="button"
          onClick={() => choose({ source: { kind: "puzzle", seed: newSeed() }, rule: CLASSIC })}
        >
          Practice input
        </button>
        <FileButton onFiles={([file]) => openFile(file)}>
          <FolderOpen size={16} aria-hidden />
          Open a file
        </FileButton>
      </div>
      <form class="fields" onSubmit={generate}>
        <Field label="Size" text={size} hint="WxH" />
        <Field label="Levels" text={levels} hint={`0-${rule.threshold}`} />
        <Field label="Seed" text={seed} hint="any" />
        <button>
          <Dices size={16} aria-hidden />
          Random
        </button>
      </form>
      <Fault>{fault.value}</Fault>
      {"seed" in source && (
        <p class="hint">
          This is {source.kind === "puzzle" ? "the practice input" : "the random grid"} of seed {source.seed}
          {source.index && `, index ${source.index}`}.
        </p>
      )}
    </section>
  );
}
