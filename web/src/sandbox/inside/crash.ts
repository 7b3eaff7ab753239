// Tells of an error that nothing caught, in Node's words whatever the browser.

import type { Crash } from "../protocol.ts";
import { isStackOverflow } from "./channel.ts";
import { Missing, type Modules } from "./modules.ts";

const MAX_FRAMES = 10;

/** A frame is "    at flash (blob:…:7:3)" in Chromium, and "flash@blob:…:7:3" elsewhere. */
const FUNCTION = /^\s*at (?:async )?([\w$.]+) \(|^(?:async\*)?([\w$.]+)@/;

export function crashOf(
  error: unknown,
  modules: Modules,
  reported?: ErrorEvent,
): { crash: Crash; told: string } {
  const thrown = error instanceof Error ? error : new Error(String(error));
  const frames = (thrown.stack ?? "").split("\n").flatMap((text) => {
    const place = modules.placeIn(text);
    return place ? [{ place, name: FUNCTION.exec(text)?.slice(1).join("") }] : [];
  });
  const reportedPlace = reported && modules.placeIn(`${reported.filename}:${reported.lineno}:0`);
  if (reportedPlace && reportedPlace.line !== frames[0]?.place.line) {
    frames.unshift({ place: reportedPlace, name: undefined });
  }
  // Columns are left out, since the loader has moved some.
  const stack = frames.slice(0, MAX_FRAMES).map(({ place, name }) => {
    const at = `${place.file}:${place.line}`;
    return name ? `    at ${name} (${at})` : `    at ${at}`;
  });
  const shown = isStackOverflow(thrown) ? new RangeError("Maximum call stack size exceeded") : thrown;
  return {
    crash: { status: shown.name, ...frames[0]?.place, ...gapOf(thrown) },
    told: `${modules.withNames([String(shown), ...stack].join("\n"))}\n`,
  };
}

function gapOf(error: Error): Partial<Crash> {
  if (error instanceof EvalError) return { missing: "eval or new Function" };
  if (error instanceof Missing) return { missing: `the module ${error.module}`, mayBeTheirs: true };
  return {};
}
