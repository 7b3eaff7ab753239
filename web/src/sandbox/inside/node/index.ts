// Node's modules and globals, from npm's builds of them wherever there is one.

import { parseArgs } from "@pkgjs/parseargs";
import assert from "assert";
import * as buffer from "buffer";
import EventEmitter from "events";
import { format, formatWithOptions, inspect, stripVTControlCharacters } from "node-inspect-extracted";
import * as pathe from "pathe";
import stream from "readable-stream";
import { StringDecoder } from "string_decoder";
import util from "util";
import type { Job } from "../../protocol.ts";
import type { Channel } from "../channel.ts";
import { consoleOn } from "./console.ts";
import { fileSystem, pathOfUrl } from "./fs.ts";
import { gap, type Lack, markGaps } from "./gaps.ts";
import { microtask, timerPromises, timers } from "./loop.ts";
import { FOLDER, process as anyProcess } from "./process.ts";
import { readline } from "./readline.ts";

function processOf(job: Job, channel: Channel, fs: ReturnType<typeof fileSystem>) {
  const output = (name: "stdout" | "stderr", fd: number) => {
    const decoder = new StringDecoder();
    const write = (chunk: Buffer, _: unknown, done: () => void) => {
      channel.write(name, decoder.write(chunk));
      done();
    };
    return Object.assign(new stream.Writable({ write }), { fd });
  };
  const stdin = new stream.Readable({
    read(size) {
      const chunk = buffer.Buffer.alloc(Math.max(size, 1 << 16));
      fs.read(0, chunk, 0, chunk.length, null, (_, length) =>
        this.push(length ? chunk.subarray(0, length) : null),
      );
    },
  });
  let isExiting = false;
  return Object.assign(anyProcess, {
    argv: [anyProcess.execPath, `${FOLDER}/${job.main}`, ...job.args],
    stdin: Object.assign(stdin, { fd: 0 }),
    stdout: output("stdout", 1),
    stderr: output("stderr", 2),
    openStdin: () => stdin.resume(),
    /** The program may run on, but it is no longer heard, and the page ends its worker. */
    exit(code?: number) {
      anyProcess.exitCode = code ?? anyProcess.exitCode;
      if (!isExiting) {
        isExiting = true;
        anyProcess.emit("exit", anyProcess.exitCode ?? 0);
      }
      channel.end(anyProcess.exitCode ? { status: `exit status ${anyProcess.exitCode}` } : null);
    },
  });
}

function isDeepStrictEqual(one: unknown, other: unknown): boolean {
  try {
    assert.deepStrictEqual(one, other);
    return true;
  } catch {
    return false;
  }
}

export function node(job: Job, channel: Channel, lack: Lack, require: (name: string) => unknown) {
  const fs = fileSystem(job, channel);
  const process = processOf(job, channel, fs);
  const console = consoleOn(channel);
  const path = { ...pathe };
  const { callbackify, deprecate, inherits, promisify, types } = util;
  Object.assign(timers.setTimeout, { [promisify.custom]: timerPromises.setTimeout });
  Object.assign(timers.setImmediate, { [promisify.custom]: timerPromises.setImmediate });
  const builtins = {
    assert,
    "assert/strict": assert.strict,
    buffer: { ...buffer, atob, btoa },
    console,
    events: EventEmitter,
    fs,
    "fs/promises": fs.promises,
    module: { createRequire: () => require },
    os: {
      EOL: "\n",
      homedir: () => process.env.HOME,
      platform: () => process.platform,
      tmpdir: () => "/tmp",
    },
    path,
    "path/posix": path,
    perf_hooks: { performance },
    process,
    readline,
    "readline/promises": readline.promises,
    stream,
    "stream/promises": Reflect.get(stream, "promises") as object,
    string_decoder: { StringDecoder },
    timers: { ...timers, promises: timerPromises },
    "timers/promises": timerPromises,
    url: {
      URL,
      URLSearchParams,
      fileURLToPath: pathOfUrl,
      pathToFileURL: (file: string) => new URL(`file://${path.resolve(file)}`),
    },
    util: {
      format,
      formatWithOptions,
      inspect,
      stripVTControlCharacters,
      isDeepStrictEqual,
      parseArgs,
      callbackify,
      deprecate,
      inherits,
      promisify,
      types,
      TextDecoder,
      TextEncoder,
    },
  };
  markGaps(builtins, lack);
  const globals = {
    ...timers,
    queueMicrotask: microtask,
    Buffer: buffer.Buffer,
    console,
    process,
    global: globalThis,
    crypto: gap("crypto", lack),
    fetch: gap("a network", lack),
  };
  return { builtins, globals };
}
