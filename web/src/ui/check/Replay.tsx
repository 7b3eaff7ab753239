// A step around one cell: their grid beside the right one, which plays wave by wave.

import { useSignal, useSignalEffect } from "@preact/signals";
import { ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import { colorOf, ink } from "../../board/colors.ts";
import type * as t from "../../check/types.ts";
import type { Palette } from "../../engine/types.ts";
import { IconButton } from "../controls.tsx";
import { goToLine } from "./lines.ts";

/** Long enough to see what a wave does to the cell. */
const FRAME_MS = 1100;

/** Three grids of more columns have no room in one row. */
const COLUMNS_OF_THREE = 6;

interface Props {
  replay: t.Replay;
  palette: Palette;
}

interface CellsProps extends Props {
  title: string;
  sight: t.Sight;
  differs?: boolean[];
  givers?: [number, number][];
}

function Cells({ replay: { region, cell }, palette, title, sight, differs, givers }: CellsProps) {
  const span = (first: number, length: number) => Array.from({ length }, (_, at) => first + at);
  const columns = span(region.column, region.width);
  const cellAt = (row: number, column: number) => {
    const at = (row - region.row) * region.width + column - region.column;
    const background = colorOf(palette, sight.shades[at]);
    const marks = [
      differs?.[at] && "differs",
      givers?.some(([down, across]) => down === row && across === column) && "giver",
      row === cell[0] && column === cell[1] && "asked",
    ];
    return (
      <td
        key={column}
        class={marks.filter(Boolean).join(" ")}
        style={{ background, color: ink(palette, background) }}
      >
        {sight.levels[at]}
        {differs?.[at] && <span class="unseen"> differs</span>}
      </td>
    );
  };
  return (
    <table class="cells" style={{ "--columns": region.width + 1 }}>
      <caption>{title}</caption>
      <tbody>
        <tr>
          <td />
          {columns.map((column) => (
            <th key={column} scope="col">
              {column % 100}
            </th>
          ))}
        </tr>
        {span(region.row, region.height).map((row) => (
          <tr key={row}>
            <th scope="row">{row % 100}</th>
            {columns.map((column) => cellAt(row, column))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Replay(props: Props) {
  const { step, cell, frames, theirs, differs, showsBefore } = props.replay;
  const last = frames.length - 1;
  const at = useSignal(last);
  const playing = useSignal(false);
  const isTouched = useSignal(false);
  useSignalEffect(() => {
    if (at.value === last) playing.value = false;
    else isTouched.value = true;
    if (!playing.value) return;
    const timer = setTimeout(() => at.value++, FRAME_MS);
    return () => clearTimeout(timer);
  });
  useSignalEffect(() => {
    goToLine(frames[at.value]?.yours?.at ?? null);
    return () => goToLine(null);
  });
  const goTo = (frame: number) => {
    playing.value = false;
    at.value = frame;
  };
  const toggle = () => {
    const wasPlaying = playing.value;
    // From the end, it starts over.
    at.value %= last;
    playing.value = !wasPlaying;
  };
  const frame = frames[at.value];
  if (!frame) return null;
  const isEnd = at.value === last;
  const hasLines = frames.some((it) => it.yours);
  const yours = frame.yours
    ? { title: `Yours, after line ${frame.yours.at.line}`, sight: frame.yours.sight }
    : hasLines && at.value === 0
      ? { title: `Yours, ${frame.title}`, sight: frame.sight }
      : { title: `Yours, ${frames[last]?.title ?? ""}`, sight: theirs, differs };
  const way = hasLines ? "through your lines, and then wave by wave" : "wave by wave";
  return (
    <div class="replay" role="group" aria-label={`Step ${step}, wave by wave`}>
      <div class={showsBefore && props.replay.region.width <= COLUMNS_OF_THREE ? "sides small" : "sides"}>
        {showsBefore && frames[0] && (
          <Cells {...props} title={`Before step ${step}`} sight={frames[0].sight} />
        )}
        <Cells {...props} {...yours} />
        <Cells
          {...props}
          title={`Right, ${frame.title}`}
          sight={frame.sight}
          differs={isEnd ? differs : undefined}
          givers={isEnd ? undefined : frame.givers}
        />
      </div>
      {last > 0 && (
        <div class="waves">
          <IconButton
            icon={ChevronLeft}
            label="Previous wave"
            off={at.value === 0}
            onClick={() => goTo(at.value - 1)}
          />
          <button type="button" class="primary" onClick={toggle}>
            {playing.value ? <Pause size={16} aria-hidden /> : <Play size={16} aria-hidden />}
            {playing.value ? "Pause" : `Play step ${step}`}
          </button>
          <IconButton icon={ChevronRight} label="Next wave" off={isEnd} onClick={() => goTo(at.value + 1)} />
          <input
            type="range"
            aria-label="Wave"
            aria-valuetext={frame.yours ? yours.title : frame.title}
            min={0}
            max={last}
            value={at.value}
            onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
          />
        </div>
      )}
      <p class="explanation" aria-live="polite">
        {!isTouched.value ? (
          `The outlined cells differ.${last > 0 ? ` Play the step to follow the one in white, ${way}.` : ""}`
        ) : (
          <>
            <strong>
              Row {cell[0]}, column {cell[1]}.
            </strong>{" "}
            {frame.text}
          </>
        )}
      </p>
    </div>
  );
}
