// `readline` as it is when its input is no terminal. npm has no build of it.

import EventEmitter from "events";
import { Readable, type Writable } from "readable-stream";
import { StringDecoder } from "string_decoder";

type Answer = (line: string) => void;

interface Options {
  input: Readable;
  output?: Writable;
  prompt?: string;
}

class Interface extends EventEmitter {
  readonly input: Readable;
  readonly output?: Writable;
  readonly terminal = false;
  closed = false;
  private promptText: string;
  /** The start of a line whose end has not come. */
  private rest = "";
  private answer?: Answer;
  private lines?: AsyncIterator<unknown>;
  private readonly decoder = new StringDecoder();

  constructor(given: Options | Readable, output?: Writable) {
    super();
    const options: Options = "input" in given ? given : { input: given, output };
    this.input = options.input;
    this.output = options.output;
    this.promptText = options.prompt ?? "> ";
    this.input.on("data", this.onData).on("end", this.onEnd).resume();
  }

  question(query: string, ...rest: unknown[]): unknown {
    if (this.closed) throw Object.assign(new Error("readline was closed"), { code: "ERR_USE_AFTER_CLOSE" });
    this.output?.write(query);
    this.answer ??= rest.at(-1) as Answer;
    return undefined;
  }

  prompt(): void {
    this.resume().output?.write(this.promptText);
  }

  getPrompt(): string {
    return this.promptText;
  }

  setPrompt(text: string): void {
    this.promptText = text;
  }

  pause(): this {
    this.input.pause();
    return this;
  }

  resume(): this {
    this.input.resume();
    return this;
  }

  write(text: string): void {
    this.onData(text);
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.input.off("data", this.onData).off("end", this.onEnd).pause();
    this.emit("close");
  }

  [Symbol.asyncIterator](): AsyncIterator<unknown> {
    if (this.lines) return this.lines;
    const lines = new Readable({ objectMode: true, read: () => undefined });
    this.on("line", (line) => this.closed || lines.push(line)).on("close", () => lines.push(null));
    return (this.lines = lines[Symbol.asyncIterator]());
  }

  private readonly onData = (chunk: string | Buffer) => {
    const lines = (this.rest + this.decoder.write(chunk)).split(/\r?\n|\r(?!$)/);
    this.rest = lines.pop() ?? "";
    for (const line of lines) {
      const { answer } = this;
      this.answer = undefined;
      if (answer) answer(line);
      else this.emit("line", line);
    }
  };

  private readonly onEnd = () => {
    if (this.rest) this.emit("line", this.rest.replace(/\r$/, ""));
    this.close();
  };
}

class PromisingInterface extends Interface {
  override question(query: string): Promise<string> {
    return new Promise((resolve) => super.question(query, resolve));
  }
}

const moduleOf = (Class: typeof Interface) => ({
  Interface: Class,
  createInterface: (...args: ConstructorParameters<typeof Interface>) => new Class(...args),
});

/** There is no screen, and so no cursor. */
const nothing = () => true;

export const readline = {
  ...moduleOf(Interface),
  clearLine: nothing,
  clearScreenDown: nothing,
  cursorTo: nothing,
  moveCursor: nothing,
  promises: moduleOf(PromisingInterface),
};
