// Opens an island as a grid of its own.

import { computed } from "@preact/signals";
import type { Island } from "../engine/types.ts";
import { fate, prover } from "./fate.ts";
import { grid, setup } from "./grid.ts";
import { complain, notice } from "./notice.ts";
import { open } from "./open.ts";
import { FRESH_VIEW, island } from "./view.ts";

/** The last grid that was extracted, and the name of its island. */
let extracted: { text: string; name: string } | null = null;

// A new catalog has no island chosen, but for the one that its grid was cut out for.
computed(() => fate.value.catalog).subscribe((catalog) => {
  const { source } = setup.peek();
  const name = "text" in source && source.text === extracted?.text && extracted.name;
  const line = name && catalog?.lines.split("\n").find((each) => each.includes(name));
  island.value = line ? (JSON.parse(line) as Island) : null;
});

/** It says whether a grid was opened. The prover does the work, since it has the catalog. */
export async function openIsland(name: string): Promise<boolean> {
  try {
    const text = await prover.run("Cutting out the island", grid.value, (api) => api.extract(name));
    if (text !== undefined) {
      extracted = { text, name };
      await open({ source: { kind: "rows", text }, view: FRESH_VIEW });
      return true;
    }
    notice.value = `No small grid was found in which ${name} lives on.`;
  } catch (error) {
    complain("The island cannot be opened.")(error);
  }
  return false;
}
