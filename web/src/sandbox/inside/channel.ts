// The worker's end of the channel to the page.

import type { Assets, Crash, Job, Message } from "../protocol.ts";

/**
 * What is held back is lost if the program hangs, and a message for each write of a flood would swamp
 * the page. So this many writes go out at once, and later ones in chunks.
 */
const PROMPT_WRITES = 20_000;
const CHUNK = 1 << 13;

const CODE = /\.(py|[cm]?js)$/;

const encoder = new TextEncoder();

/** One run's way to the page. */
export class Channel {
  private writes = 0;
  private readonly streams = { stdout: { held: "", bytes: 0 }, stderr: { held: "", bytes: 0 } };
  private readonly names = new Set<string | null>();
  private isOver = false;
  private lines = 0;
  private hasEnough = false;
  private hasSearched = false;
  /** Ends the program once it has printed enough lines. */
  onEnough = (): void => this.end(null);

  constructor(
    private readonly port: MessagePort,
    private readonly job: Job,
  ) {}

  start(): void {
    this.send({ kind: "started" });
  }

  write(kind: "stdout" | "stderr", text: string): void {
    if (this.isOver || this.hasEnough) return;
    const stream = this.streams[kind];
    stream.held += text.slice(0, this.job.maxOutput + 1);
    if (++this.writes <= PROMPT_WRITES || stream.held.length >= CHUNK) this.flush(kind);
    if (kind === "stdout" && this.job.enoughLines !== null) {
      this.lines += text.split("\n").length - 1;
      if (this.lines < this.job.enoughLines) return;
      this.hasEnough = true;
      this.flush(kind);
      this.send({ kind: "enough" });
      this.onEnough();
    }
  }

  /** The watching script has seen enough, and ends the program itself. */
  reply(text: string): void {
    this.hasEnough = true;
    this.send({ kind: "replied", text });
    this.send({ kind: "enough" });
  }

  read(name: string | null = null): void {
    if (!this.names.has(name)) this.send({ kind: "read", name });
    this.names.add(name);
  }

  /** The program lists a folder. These are the files that it finds there, beside code. */
  search(): string[] {
    this.hasSearched = true;
    const given = Object.keys(this.job.files).filter((name) => !CODE.test(name));
    return given.length > 0 ? given : ["input.txt"];
  }

  /** Ends the run for want of something that is no fault of the program's. */
  lack(missing: string): void {
    this.end({ status: "unfinished", missing });
  }

  end(crash: Crash | null, isReusable = false): void {
    // As with `glob("inputs/*11*")`: we cannot know what it hoped to find.
    if (this.hasSearched && this.names.size === 0 && !crash?.missing) {
      crash = { status: "unfinished", missing: "the file that it searches a folder for", mayBeTheirs: true };
    }
    this.flush("stdout");
    this.flush("stderr");
    this.send({ kind: "ended", crash: this.hasEnough ? null : crash, isReusable });
  }

  send(message: Message): void {
    if (!this.isOver) this.port.postMessage(message);
    this.isOver ||= ["ended", "flood", "broken"].includes(message.kind);
  }

  private flush(kind: "stdout" | "stderr"): void {
    const stream = this.streams[kind];
    this.send({ kind, text: stream.held });
    stream.bytes += encoder.encode(stream.held).length;
    stream.held = "";
    if (stream.bytes > this.job.maxOutput) this.send({ kind: "flood" });
  }
}

/** Takes jobs from the page. */
export function serve(run: (job: Job, channel: Channel, assets: Assets) => Promise<void>): void {
  const listen = ({ ports: [port] }: MessageEvent) => {
    if (!port) return;
    port.onmessage = ({ data: { job, assets } }: MessageEvent<{ job: Job; assets: Assets }>) => {
      const channel = new Channel(port, job);
      run(job, channel, assets).catch((error: unknown) =>
        channel.send({ kind: "broken", why: String(error) }),
      );
    };
  };
  addEventListener("message", listen, { once: true });
}

/** An address from which this script can be loaded. */
export function scriptUrl(script: BlobPart): string {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

/** Firefox has "InternalError: too much recursion", and the others a RangeError. */
export function isStackOverflow(error: unknown): boolean {
  return (
    error instanceof Error && /^(too much recursion|Maximum call stack size exceeded)/.test(error.message)
  );
}

/** `11.txt` for `inputs/11.txt` and for `C:\aoc\11.txt`. */
export function fileName(path: string): string {
  return path.replace(/^.*[/\\]/s, "");
}
