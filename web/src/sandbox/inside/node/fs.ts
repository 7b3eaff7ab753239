// `fs`, in memory. Every file that the learner did not give or write holds the grid.

import { Buffer } from "buffer";
import { createFsFromVolume, Volume } from "memfs";
import { basename, dirname, resolve } from "pathe";
import type { Job } from "../../protocol.ts";
import type { Channel } from "../channel.ts";
import { soon } from "./loop.ts";
import { FOLDER } from "./process.ts";
import { readline } from "./readline.ts";

type Call = (...args: unknown[]) => unknown;

const STREAMS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];
/** `O_WRONLY | O_CREAT` */
const WRITING = 0o101;

export const pathOfUrl = (url: string | URL) => decodeURIComponent(new URL(url).pathname);

/** Makes each file and folder just before it is needed. */
class Provider {
  /** The files that hold what we put there. */
  private readonly provided = new Set<string>();

  constructor(
    private readonly volume: Pick<Volume, "existsSync" | "mkdirSync" | "unlinkSync" | "writeFileSync">,
    private readonly job: Job,
    private readonly channel: Channel,
  ) {}

  readonly file = (path: string): void => {
    if (this.volume.existsSync(path)) return;
    const { files, input } = this.job;
    const name = basename(path);
    this.folder(dirname(path));
    this.volume.writeFileSync(path, (Object.hasOwn(files, name) ? files[name] : null) ?? input);
    this.provided.add(path);
  };

  readonly reading = (path: string): void => {
    this.file(path);
    if (this.provided.has(path)) this.channel.read(path === STREAMS[0] ? null : basename(path));
  };

  readonly writing = (path: string): void => {
    this.folder(dirname(path));
    this.provided.delete(path);
  };

  readonly opening = (path: string, flags: unknown): void => {
    const isWriting = typeof flags === "number" ? flags & WRITING : /^[wa]/.test(String(flags));
    if (isWriting) this.writing(path);
    else this.reading(path);
  };

  readonly listing = (path: string): void => {
    if (this.volume.existsSync(path) && !this.provided.has(path) && path !== FOLDER) return;
    for (const name of this.channel.search()) this.file(`${path}/${name}`);
  };

  private folder(path: string): void {
    // After `statSync("inputs")`, we took that for a file.
    if (this.provided.delete(path)) this.volume.unlinkSync(path);
    this.volume.mkdirSync(path, { recursive: true });
  }
}

export function fileSystem(job: Job, channel: Channel) {
  const volume = new Volume();
  const plain = createFsFromVolume(volume);
  const provide = new Provider(plain, job, channel);
  for (const name of Object.keys(job.files)) provide.file(`${FOLDER}/${name}`);
  provide.file("/dev/stdin");
  const descriptors = STREAMS.map((path, fd) => plain.openSync(path, fd === 0 ? "r" : "a+"));

  /** Hands on what has been written to standard output and error. */
  function flush(): void {
    for (const stream of ["stdout", "stderr"] as const) {
      const text = String(plain.readFileSync(`/dev/${stream}`));
      if (!text) continue;
      plain.truncateSync(`/dev/${stream}`);
      channel.write(stream, text);
    }
  }

  /** The file or the descriptor, as the volume knows it. */
  function prepared(prepare: (path: string, flags: unknown) => void, file: unknown, flags: unknown): unknown {
    if (file === 0) channel.read(null);
    if (typeof file === "number") return descriptors[file] ?? file;
    if (typeof file !== "string" && !(file instanceof URL) && !Buffer.isBuffer(file)) return file;
    const path = resolve(file instanceof URL ? pathOfUrl(file) : String(file));
    prepare(path, flags);
    return path;
  }

  // The volume also calls itself, and we call it.
  let isInside = false;
  function inside<T>(work: () => T): T {
    isInside = true;
    try {
      const result = work();
      flush();
      return result;
    } finally {
      isInside = false;
    }
  }

  /** As in Node, a callback comes in a later turn. */
  const delayed =
    (callback: Call) =>
    (...results: unknown[]) =>
      soon(() => callback(...inside(() => results)));

  // Promises and streams go through these too.
  const calls = volume as unknown as Record<string, Call>;
  const needs: [(path: string, flags: unknown) => void, string[]][] = [
    [provide.reading, ["readFile", "copyFile", "read", "readv"]],
    [provide.writing, ["writeFile", "appendFile", "mkdir", "write", "writev"]],
    [provide.opening, ["open"]],
    [provide.listing, ["readdir", "opendir"]],
    [provide.file, ["access", "exists", "stat", "lstat", "realpath", "fstat", "close"]],
  ];
  for (const [prepare, names] of needs) {
    for (const name of names.flatMap((name) => [name, `${name}Sync`])) {
      const call = (calls[name] as Call).bind(volume);
      const wrapped: Call = (file, ...rest) => {
        if (isInside) return call(file, ...rest);
        const args = rest.map((it) => (typeof it === "function" ? delayed(it as Call) : it));
        if (name === "openSync") args[0] ??= "r";
        return inside(() => call(prepared(prepare, file, args[0]), ...args));
      };
      calls[name] = Object.assign(wrapped, calls[name]);
    }
  }

  const fs = createFsFromVolume(volume);
  const { open } = fs.promises;
  fs.promises.open = async (...args) => {
    const handle = await open(...args);
    const readLines = () => readline.createInterface(handle.createReadStream({}) as never);
    return Object.assign(handle, { readLines });
  };
  // With no file to wait for, a watcher would end the program at once.
  for (const name of ["watch", "watchFile"]) Reflect.deleteProperty(fs, name);
  return fs;
}
