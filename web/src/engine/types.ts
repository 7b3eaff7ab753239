// What crosses between the page and its workers. The types from `wasm/pkg` are generated from Rust.

import type * as wasm from "../../wasm/pkg/dumbo_wasm.js";

export type {
  Catalog,
  Island,
  Order,
  Palette,
  Part2,
  Reason,
  Refusal,
  Region,
  Rule,
} from "../../wasm/pkg/dumbo_wasm.js";

export { CLASSIC, NEW_SEEDS } from "../../wasm/pkg/constants.ts";

/**
 * Where a grid comes from. Settings are text as it was typed, since the kit parses them. The browser's
 * history keeps these, so they are a stored format.
 */
export type Source =
  /** What the user typed, pasted or opened. The box shows it as it is. */
  | { kind: "text"; text: string; width?: number; labels?: string }
  /** Text of ours or of a link. For this and all below, the box shows the grid as the command writes it. */
  | { kind: "rows"; text: string; width?: number }
  | { kind: "random"; size: string; seed: string; index?: string; levels?: string }
  | { kind: "puzzle"; seed: string; index?: string }
  | { kind: "levels"; width: number; levels: Uint8Array };

export interface Setup {
  source: Source;
  rule: wasm.Rule;
}

export type Size = Pick<wasm.Region, "width" | "height">;
export type Cell = Pick<wasm.Region, "row" | "column">;

export interface Grid extends Size {
  levels: Uint8Array;
  rule: wasm.Rule;
  palette: wasm.Palette;
}

/** Longer text makes a text box slow. */
export const MAX_SHOWN_TEXT = 70_000;

export interface Reading extends Omit<wasm.About, keyof Grid> {
  grid: Grid;
  /** As the command writes it, unless that is too long to show. */
  text: string | null;
}

/** The end of a step, or the time at which one of its waves is about to flash. */
export interface Position {
  step: bigint;
  wave: number | null;
}

export const START: Position = { step: 0n, wave: null };

export type Move = { to: Position } | { by: "step" | "wave"; forward: boolean };

export interface Moment extends Position, Omit<wasm.Counts, keyof Position> {
  levels: Uint8Array;
  shades: Uint8Array;
}

export interface Cycle extends wasm.Figures {
  /** Each cell's period, as an index into `cellPeriods`. */
  map: Uint16Array;
}

export interface Drawn extends Pick<wasm.Drawn, "contents" | "capped"> {
  file: Blob;
}

export interface Progress {
  step: number;
  last?: number;
}
