// The islands, as a list that takes the view to each, and a button that opens one as a grid.

import { computed, signal } from "@preact/signals";
import { focusBoard } from "../board/keys.ts";
import type { Island } from "../engine/types.ts";
import { openIsland } from "../state/extract.ts";
import { fate, prover } from "../state/fate.ts";
import { jumpToStep, position } from "../state/play.ts";
import { mayAnimate } from "../state/settings.ts";
import { aim, island } from "../state/view.ts";
import { Breakable, counted, grouped, Working } from "./controls.tsx";

const PAGE = 50;

/** Cells of the sea that show around an island. */
const SHORE = 4;

const listed = signal(PAGE);
const cutting = signal(false);

computed(() => fate.value.catalog).subscribe(() => (listed.value = PAGE));

const islands = computed(() => {
  const lines = fate.value.catalog?.lines.split("\n", listed.value) ?? [];
  return lines.map((line) => JSON.parse(line) as Island);
});

/** Brings the board into sight, and gives it the keys. */
export function showPlayer(): void {
  focusBoard();
  const behavior = mayAnimate() ? "smooth" : "instant";
  document.querySelector(".window")?.scrollIntoView({ behavior, block: "nearest" });
}

/** Before the cycle starts, there is no island to see. */
function visit(chosen: Island): void {
  const transient = BigInt(fate.value.cycle?.transient ?? 0);
  if (position.value.step < transient) jumpToStep(transient);
  const [{ row, column, width, height }] = chosen.pieces;
  const region = {
    row: row - SHORE,
    column: column - SHORE,
    width: width + 2 * SHORE,
    height: height + 2 * SHORE,
  };
  island.value = chosen;
  aim.value = { region, glide: true };
  showPlayer();
}

function Opener() {
  const name = island.value?.name;
  const cut = async () => {
    cutting.value = true;
    if (name && (await openIsland(name))) showPlayer();
    cutting.value = false;
  };
  return (
    <div class="opener">
      <button type="button" disabled={!name || cutting.value} onClick={() => void cut()}>
        Open as a grid of its own
      </button>
      {name ? <code>{name}</code> : <span class="hint">Choose an island first.</span>}
      {cutting.value && <Working thread={prover} />}
    </div>
  );
}

export function Islands() {
  const { catalog, stopped } = fate.value;
  const { count = 0, kinds = 0 } = catalog ?? {};
  const none = catalog
    ? "There are none: every cell keeps the time of the sea."
    : stopped
      ? "They were not listed."
      : "…";
  return (
    <>
      <div class="caption">
        <h3 id="islands">Islands</h3>
        {count > 0 && (
          <span>
            {counted(count, "island")} of {counted(kinds, "kind")}, longest period first
          </span>
        )}
      </div>
      {count === 0 ? (
        <p class="hint">{none}</p>
      ) : (
        <ul class="islands" aria-labelledby="islands">
          {islands.value.map((each, at) => (
            <li key={at}>
              <button
                type="button"
                aria-current={JSON.stringify(each) === JSON.stringify(island.value)}
                onClick={() => visit(each)}
              >
                <b>
                  Period <Breakable>{grouped(each.period)}</Breakable>
                </b>{" "}
                <span>
                  {counted(each.cells, "cell")} at row {each.pieces[0].row}, column {each.pieces[0].column}
                </span>{" "}
                <code>{each.name}</code>
              </button>
            </li>
          ))}
          {count > listed.value && (
            <li>
              <button type="button" onClick={() => (listed.value += 4 * PAGE)}>
                Show more of the {grouped(count - listed.value)} others
              </button>
            </li>
          )}
        </ul>
      )}
      {count > 0 && <Opener />}
    </>
  );
}
