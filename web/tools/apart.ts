// What is built apart from the page's script: the files that lie beside the page until they are
// needed, and in one of those, workers as text.

import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin, type Rolldown } from "vite";
import { nodeBuilds } from "./node.ts";
import { packed } from "./packed.ts";

const WEB = join(import.meta.dirname, "..");
const SUFFIX = "?bundled";
const SIZES = "virtual:pyodide";
const PYODIDE = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide-lock.json",
];

const pyodideFile = (name: string) => readFileSync(join(WEB, "node_modules/pyodide", name));

const PYODIDE_NOTICE = `
## Pyodide (MPL-2.0), with Python (PSF-2.0)

The files in \`pyodide\` are unchanged. Their source and licenses are at https://github.com/pyodide/pyodide.
`;

export function apart(): Plugin {
  const licenses = new Set([PYODIDE_NOTICE]);

  const embedded: Plugin = {
    name: "embedded",
    enforce: "pre",
    resolveId: (id) => (id === SIZES ? id : null),
    async load(id) {
      const exported = (value: unknown) => `export default ${JSON.stringify(value)}`;
      if (id === SIZES)
        return exported(Object.fromEntries(PYODIDE.map((name) => [name, pyodideFile(name).length])));
      return id.endsWith(SUFFIX) ? exported(await bundle(id.slice(0, -SUFFIX.length))) : null;
    },
  };

  /** A classic script, since a module can be loaded neither from a disk nor without an origin. */
  async function bundle(entry: string): Promise<string> {
    const [{ output }] = (await build({
      configFile: false,
      logLevel: "warn",
      plugins: [packed(), embedded, nodeBuilds()],
      build: { write: false, license: true, lib: { entry, name: "dumboScript", formats: ["iife"] } },
    })) as [Rolldown.RolldownOutput];
    for (const file of output) {
      if (file.type === "asset") licenses.add(String(file.source).replace(/^.*?(?=\n## |$)/s, ""));
    }
    return output[0].code;
  }

  return {
    name: "apart",
    async generateBundle() {
      const emit = (fileName: string, source: string | Buffer) =>
        this.emitFile({ type: "asset", fileName, source });
      for (const name of PYODIDE) emit(`pyodide/${name}`, pyodideFile(name));
      emit("check.js", await bundle(join(WEB, "src/check/script.ts")));
    },
    writeBundle({ dir = "" }) {
      appendFileSync(join(dir, "licenses.md"), [...licenses].join(""));
    },
  };
}
