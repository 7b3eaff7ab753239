// `console`, on Node's own way to print values.

import { format, inspect } from "node-inspect-extracted";
import type { Channel } from "../channel.ts";
import { table } from "./table.ts";

export function consoleOn(channel: Channel) {
  let indent = "";
  const printer =
    (stream: "stdout" | "stderr") =>
    (...values: unknown[]) =>
      channel.write(stream, `${indent}${format(...values).replaceAll("\n", `\n${indent}`)}\n`);
  const log = printer("stdout");
  const error = printer("stderr");

  const group = (...label: unknown[]) => {
    if (label.length > 0) log(...label);
    indent += "  ";
  };
  const counts = new Map<string, number>();
  const starts = new Map<string, number>();
  const timeLog = (label = "default", ...values: unknown[]) => {
    const start = starts.get(label);
    if (start !== undefined) log("%s: %sms", label, (performance.now() - start).toFixed(3), ...values);
  };
  return {
    log,
    info: log,
    debug: log,
    dirxml: log,
    error,
    warn: error,
    trace: error,
    group,
    groupCollapsed: group,
    timeLog,
    timeEnd: timeLog,
    groupEnd: () => void (indent = indent.slice(2)),
    time: (label = "default") => void starts.set(label, performance.now()),
    clear: () => undefined,
    count(label = "default") {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log("%s: %d", label, counts.get(label));
    },
    countReset: (label = "default") => void counts.delete(label),
    dir: (value: unknown, options?: object) => log(inspect(value, options)),
    table: (rows: unknown, columns?: string[]) =>
      log(typeof rows === "object" && rows !== null ? table(rows, columns) : rows),
    assert(isTrue: unknown, ...values: unknown[]) {
      if (!isTrue) error(values.length > 0 ? `Assertion failed: ${format(...values)}` : "Assertion failed");
    },
  };
}
