// The worker for Python. It starts Pyodide from the files that it is handed, and `run.py` does the rest.

import type * as Pyodide from "pyodide";
import type { Assets, Crash } from "../protocol.ts";
import gaps from "./_gaps.py?raw";
import { type Channel, fileName, isStackOverflow, scriptUrl, serve } from "./channel.ts";
import harness from "./run.py?raw";

type Harness = (job: string, channel: Channel) => string;

const SIGINT = 2;
const WRITE_GAPS = 'import pathlib, site; pathlib.Path(site.getsitepackages()[0], "_gaps.py").write_text';

let python: { pyodide: Pyodide.PyodideAPI; run: Harness } | undefined;

async function start(assets: Assets) {
  const script = (name: string) => import(/* @vite-ignore */ scriptUrl(assets[name] ?? ""));
  const headers = { "Content-Type": "application/wasm" };
  Object.assign(globalThis, {
    fetch: (url: URL | string) => Promise.resolve(new Response(assets[fileName(String(url))], { headers })),
    // Pyodide refuses a worker that has this, but only such a one can start from a blob without an origin.
    importScripts: undefined,
  });
  const { loadPyodide } = (await script("pyodide.mjs")) as typeof Pyodide;
  const { default: createPyodideModule } = (await script("pyodide.asm.mjs")) as { default: never };
  const pyodide = await loadPyodide({ indexURL: "file:///pyodide/", createPyodideModule, jsglobals: {} });
  (pyodide.runPython(WRITE_GAPS) as (text: string) => void)(gaps);
  return { pyodide, run: pyodide.runPython(`${harness}\nrun`, { filename: "<harness>" }) as Harness };
}

function writer(channel: Channel, stream: "stdout" | "stderr") {
  const decoder = new TextDecoder();
  return {
    write(bytes: Uint8Array): number {
      channel.write(stream, decoder.decode(bytes, { stream: true }));
      return bytes.length;
    },
  };
}

serve(async (job, channel, assets) => {
  const { pyodide, run } = (python ??= await start(assets));
  pyodide.setStdout(writer(channel, "stdout"));
  pyodide.setStderr(writer(channel, "stderr"));
  // An interrupt, as by Ctrl-C, ends the program and keeps Python for the next run.
  const signal = new Int32Array(1);
  pyodide.setInterruptBuffer(signal);
  channel.onEnough = () => (signal[0] = SIGINT);
  channel.start();
  try {
    channel.end(JSON.parse(run(JSON.stringify(job), channel)) as Crash | null, true);
  } catch (error) {
    // Python itself has gone down. A call through C, as by `functools.cache`, takes the browser's small stack.
    if (isStackOverflow(error)) channel.lack("room for such deep recursion (which may be endless)");
    else channel.end({ status: String(error) });
  }
});
