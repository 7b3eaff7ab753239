// A worker: the kit, and one open grid. It only converts and calls.

import { expose, transfer } from "comlink";
import * as wasm from "../../wasm/pkg/dumbo_wasm.js";
import "./progress.ts";
import type * as t from "./types.ts";
import { CLASSIC, MAX_SHOWN_TEXT } from "./types.ts";

const MEDIA = { gif: "image/gif", png: "image/png", map: "image/png", svg: "image/svg+xml" };

let opened: wasm.World | undefined;

function world(): wasm.World {
  if (!opened) throw new Error("no grid is open");
  return opened;
}

function readingOf({ source, rule }: t.Setup): wasm.Reading {
  switch (source.kind) {
    case "text":
      return wasm.Reading.read(new TextEncoder().encode(source.text), source.width, source.labels, rule);
    case "rows":
      return wasm.Reading.read(new TextEncoder().encode(source.text), source.width, null, rule);
    case "random":
      return wasm.Reading.generate(source.size, source.seed, source.index ?? "0", source.levels, rule);
    case "puzzle":
      return wasm.Reading.generate(null, source.seed, source.index ?? "0", null, rule);
    case "levels":
      return wasm.Reading.painted(source.width, source.levels, rule);
  }
}

const api = {
  start(module: WebAssembly.Module): void {
    wasm.initSync({ module });
  },

  screen(file: string): void {
    wasm.screen(file);
  },

  read(setup: t.Setup): t.Reading {
    const reading = readingOf(setup);
    const { width, height, palette, ...about } = reading.about();
    const grid = { width, height, levels: reading.levels(), rule: setup.rule, palette };
    const text = (width + 1) * height <= MAX_SHOWN_TEXT ? reading.text() : null;
    reading.free();
    return transfer({ ...about, grid, text }, [grid.levels.buffer]);
  },

  /** The text of its grid under the puzzle's rule. */
  rows: (source: t.Source): string | null => api.read({ source, rule: CLASSIC }).text,

  step: (text: string): bigint => wasm.step(text),

  region: (text: string): t.Region => wasm.region(text),

  open({ width, levels, rule }: t.Grid): void {
    opened?.free();
    opened = new wasm.World(width, levels, rule);
  },

  /** A move says where it starts, since a new worker does not know. */
  move(from: t.Position, move: t.Move): t.Moment {
    const { step, wave } = "to" in move ? move.to : from;
    world().seek(step, wave);
    if ("by" in move) world().nudge(move.forward, move.by === "wave");
    const counts = world().counts();
    const levels = world().levels();
    const shades = world().shades();
    return transfer({ ...counts, step: BigInt(counts.step), levels, shades }, [levels.buffer, shades.buffer]);
  },

  explain({ step, wave }: t.Position, { row, column }: t.Cell): t.Reason {
    return world().explain(step, wave, row, column);
  },

  part1: (): string => world().part1(),

  part2: (): t.Part2 => world().part2(),

  cycle(): t.Cycle {
    const cycle = { ...world().cycle(), map: world().map() };
    return transfer(cycle, [cycle.map.buffer]);
  },

  islands: (): t.Catalog => world().islands(),

  extract: (name: string): string | undefined => world().extract(name),

  flashes: (from: bigint, steps: number): Uint32Array => world().flashes(from, steps),

  text: (step: bigint): Blob => new Blob([world().text(step)], { type: "text/plain" }),

  json: (step: bigint): Blob => new Blob([world().json(step)], { type: "application/json" }),

  render(order: t.Order): t.Drawn {
    const drawn = world().render(order);
    const file = new Blob([drawn.file as Uint8Array<ArrayBuffer>], { type: MEDIA[order.format] });
    const { contents, capped } = drawn;
    drawn.free();
    return { file, contents, capped };
  },
};

export type Api = typeof api;

expose(api);
