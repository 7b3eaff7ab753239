// Loads the learner's files as CommonJS or ECMAScript modules. Every line keeps its number.

import { init, parse } from "es-module-lexer/minimal";
import { resolve } from "pathe";
import { fileName, scriptUrl } from "./channel.ts";
import { held, runTicks } from "./node/loop.ts";
import { FOLDER } from "./node/process.ts";

declare function importScripts(url: string): void;

/** Node has no such global, so it is gone by the time that it is needed. */
const loadScript = importScripts.bind(globalThis);

/** The global through which a loaded script reaches its loader. */
const HOOK = "__modules";

interface Module {
  exports: unknown;
  filename: string;
  parent: Module | null;
}

/** A program may catch this, and do without. */
export class Missing extends Error {
  readonly code = "MODULE_NOT_FOUND";

  constructor(readonly module: string) {
    super(`Cannot find module '${module}'`);
  }
}

export class Modules {
  readonly ready = init();
  /** Set by a CommonJS script as it is loaded. */
  body?: (...args: unknown[]) => () => unknown;
  /** Called by an ECMAScript module as it starts to run. */
  onStart = (): void => undefined;
  private readonly loaded = new Map<string, Module>();
  /** The address of each of their files. It is null while their imports are being followed. */
  private readonly urls = new Map<string, string | null>();
  private main = "";

  constructor(
    private readonly files: Record<string, string>,
    private readonly builtins: Record<string, object>,
    private readonly lack: (missing: string) => never,
  ) {
    Object.assign(globalThis, { [HOOK]: this });
  }

  async run(main: string): Promise<void> {
    this.main = main;
    if (this.isModule(main)) {
      const ended = import(/* @vite-ignore */ this.urlOf(main));
      const started = new Promise<void>((resolve) => (this.onStart = resolve));
      await held(Promise.race([started, ended]));
      await ended;
    } else {
      // Only the main file may await at its top level.
      const ended = this.execute(main, "async");
      runTicks();
      await ended;
    }
  }

  readonly require = (specifier: string): unknown => {
    const builtin = this.builtin(specifier);
    if (builtin) return builtin;
    const name = this.find(specifier);
    if (name.endsWith(".json")) return JSON.parse(this.source(name));
    if (this.isModule(name)) this.lack("require() of an ECMAScript module");
    if (!this.loaded.has(name)) this.execute(name);
    return this.loaded.get(name)?.exports;
  };

  /** What `import.meta` stands for in a file. */
  meta(name: string): object {
    const filename = `${FOLDER}/${name}`;
    const url = `file://${filename}`;
    const resolve = (path: string) => new URL(path, url).href;
    return { url, filename, dirname: FOLDER, main: name === this.main, resolve };
  }

  /** What `import()` stands for. */
  async import(specifier: string): Promise<unknown> {
    return held(import(/* @vite-ignore */ this.link(specifier)));
  }

  /** The place in their files that a line of a stack names. */
  placeIn(text: string): { file: string; line: number } | undefined {
    const [, url, line] = /(blob:[^:]+):(\d+):\d+/.exec(text) ?? [];
    const file = [...this.urls].find((entry) => entry[1] === url)?.[0];
    return file === undefined ? undefined : { file, line: Number(line) };
  }

  withNames(text: string): string {
    const named = [...this.urls].reduce(
      (text, [name, url]) => (url ? text.replaceAll(url, name) : text),
      text,
    );
    return named.replace(/Failed to execute 'importScripts' on '\w+': /, "");
  }

  private builtin(specifier: string): object | undefined {
    const name = specifier.replace(/^node:/, "");
    return Object.hasOwn(this.builtins, name) ? this.builtins[name] : undefined;
  }

  /** Their file for a specifier, whatever its folder: `grid.js` for `../lib/Grid`. */
  private find(specifier: string): string {
    const stem = fileName(specifier.replace(/\/$/, ""));
    const isPath = /^[./]/.test(specifier);
    const names = ["", ".js", ".cjs", ".mjs", ".json"].map((ending) => stem + ending);
    if (isPath && this.main !== "index.js") names.push("index.js");
    // As on Windows and macOS, where many a program was written, case does not matter.
    const own = (name: string) =>
      Object.keys(this.files).find((it) => it.toLowerCase() === name.toLowerCase());
    const name = names.map(own).find(Boolean);
    if (name === undefined) throw new Missing(isPath ? stem : specifier);
    return name;
  }

  private source(name: string): string {
    return (this.files[name] ?? "").replace(/^#!/, "//");
  }

  /** The browser says better than the lexer what is wrong with a file. */
  private lex(name: string): ReturnType<typeof parse> {
    try {
      return parse(this.source(name));
    } catch {
      return [[], []];
    }
  }

  private isModule(name: string): boolean {
    const [imports, exports] = this.lex(name);
    const isSeen = exports.length > 0 || imports.some(({ d }) => d < 0);
    return isSeen || name.endsWith(".mjs") || /^(import|export) /m.test(this.source(name));
  }

  /** The file, with its imports led to us. */
  private rewritten(name: string): string {
    const source = this.source(name);
    const edits = this.lex(name)[0].map((found): [number, number, string] => {
      const { d: kind, s: start, e: end, ss: statementStart, se: statementEnd } = found;
      // The lexer has -2 for `import.meta`, and a place for `import(…)`.
      if (kind === -2) return [start, end, `${HOOK}.meta(${JSON.stringify(name)})`];
      if (kind >= 0) return [statementStart, statementStart, `${HOOK}.`];
      try {
        // What follows the closing quote, as `with { type: "json" }`, does not hold for our module.
        return [start, statementEnd, this.link(source.slice(start, end)) + source.charAt(end)];
      } catch (error) {
        if (error instanceof Missing)
          error.stack = `    at ${this.remember(name, "")}:${source.slice(0, start).split("\n").length}:1`;
        throw error;
      }
    });
    return edits.reduceRight(
      (text, [start, end, news]) => text.slice(0, start) + news + text.slice(end),
      source,
    );
  }

  private remember(name: string, script: string): string {
    const url = scriptUrl(script);
    this.urls.set(name, url);
    return url;
  }

  private execute(name: string, kind = ""): unknown {
    const filename = `${FOLDER}/${name}`;
    const parent = name === this.main ? null : (this.loaded.get(this.main) ?? null);
    const module: Module = { exports: {}, filename, parent };
    this.loaded.set(name, module);
    // In an inner function, their own `const module` would clash with no parameter.
    const head = `${HOOK}.body = function (exports, require, module, __filename, __dirname) { return ${kind} function () {`;
    loadScript(this.remember(name, `${head}${this.rewritten(name)}\n} }`));
    const require = Object.assign((specifier: string) => this.require(specifier), {
      main: this.loaded.get(this.main),
      resolve: (path: string) => resolve(FOLDER, path),
    });
    return this.body?.(module.exports, require, module, filename, FOLDER).call(module.exports);
  }

  private urlOf(name: string): string {
    const known = this.urls.get(name);
    if (known === null) this.lack("modules that import each other");
    if (known) return known;
    this.urls.set(name, null);
    return this.remember(name, `${HOOK}.onStart();${this.rewritten(name)}`);
  }

  /** An address from which a module can be imported. */
  private link(specifier: string): string {
    const name = this.builtin(specifier) ? null : this.find(specifier);
    if (name !== null && this.isModule(name)) return this.urlOf(name);
    const keys = Object.keys(this.require(specifier) ?? {}).filter((key) => key !== "default");
    const quoted = keys.map((key) => JSON.stringify(key));
    const exports = quoted.map((key, at) => `const _${at} = all[${key}]; export { _${at} as ${key} };`);
    return scriptUrl(
      `const all = ${HOOK}.require(${JSON.stringify(specifier)}); export default all; ${exports.join("")}`,
    );
  }
}
