// Runs the learner's program once, apart from the page. Taking the frame away ends its worker.

import { FRAME } from "./frame.ts";
import javascript from "./inside/javascript.ts?bundled";
import python from "./inside/python.ts?bundled";
import type { Assets, Crash, Job, Language, Message } from "./protocol.ts";

const WORKERS = { javascript, python };

/** A worker that has not started by then never will. */
const START_SECONDS = 120;

/** A program that has printed enough may ignore the request to end. Its worker is given up after this. */
const END_SECONDS = 1;

export interface Run {
  stdout: string;
  stderr: string;
  failure: { crash: string } | { timeout: number } | "flood" | null;
  crash: Crash | null;
  /** The names of the files that it read, and null for standard input. */
  read: (string | null)[];
  /** Those of the watching script. */
  replies: string;
  /** How long it ran. */
  milliseconds: number;
}

interface Box {
  language: Language;
  port: MessagePort;
}

/** A frame is slow to start, and Python more so. Each is kept for the next run while it is in good order. */
let frame: { element: HTMLIFrameElement; loaded: Promise<unknown> } | null = null;
let idle: Box | null = null;

function tellFrame(script: string | null, ports: MessagePort[]): void {
  if (!frame) {
    const element = Object.assign(document.createElement("iframe"), { hidden: true, srcdoc: FRAME });
    element.setAttribute("sandbox", "allow-scripts");
    frame = { element, loaded: new Promise((resolve) => (element.onload = resolve)) };
    document.body.append(element);
  }
  const { element, loaded } = frame;
  void loaded.then(() => element.contentWindow?.postMessage(script, "*", ports));
}

function open(language: Language): Box {
  const { port1, port2 } = new MessageChannel();
  tellFrame(WORKERS[language], [port2]);
  return { language, port: port1 };
}

/** Ends all that was kept. */
export function closeSandbox(): void {
  frame?.element.remove();
  frame = null;
  idle = null;
}

/** With its place in its status, by which the verdict tells of it. */
function placed(crash: Crash): Crash {
  return crash.file
    ? { ...crash, status: `${crash.status} in ${crash.file}, line ${crash.line ?? 1}` }
    : crash;
}

export interface Terms {
  language: Language;
  assets: Assets;
  seconds: number;
  signal: AbortSignal;
  /** Told when a new worker is starting, and when the program does. */
  onPhase: (phase: "starting" | "running") => void;
}

export function runOnce(job: Job, { language, assets, seconds, signal, onPhase }: Terms): Promise<Run> {
  signal.throwIfAborted();
  if (idle?.language !== language) idle = null;
  if (!frame || (!idle && language === "python")) onPhase("starting");
  const box = idle ?? open(language);
  idle = null;
  const run: Run = {
    stdout: "",
    stderr: "",
    failure: null,
    crash: null,
    read: [],
    replies: "",
    milliseconds: 0,
  };
  let started: number | null = null;
  return new Promise((resolve, reject) => {
    const release = (kept?: "frame" | "worker") => {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
      box.port.onmessage = null;
      if (kept === "worker") idle = box;
      else box.port.close();
      if (kept === "frame") tellFrame(null, []);
      if (!kept) closeSandbox();
    };
    const end = (news: Partial<Run>, kept?: "frame" | "worker") => {
      release(kept);
      resolve({ ...run, ...news, milliseconds: Math.round(performance.now() - (started ?? 0)) });
    };
    const fail = (error: Error) => {
      release();
      reject(error);
    };
    const abort = () => fail(signal.reason as Error);
    const broken = (why: string) => fail(new Error(`Your code could not be started: ${why}.`));
    let timer = setTimeout(() => broken("its worker does not answer"), 1000 * START_SECONDS);
    signal.addEventListener("abort", abort);
    const endAfter = (seconds: number, news: Partial<Run>) => {
      clearTimeout(timer);
      timer = setTimeout(() => end(news), 1000 * seconds);
    };
    let hasEnough = false;
    // Their code shares its worker with ours, so the limits hold whatever comes from there.
    box.port.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.kind === "started" && started === null) {
        started = performance.now();
        endAfter(seconds, { failure: { timeout: seconds } });
        onPhase("running");
      } else if (data.kind === "enough" && !hasEnough) {
        hasEnough = true;
        endAfter(END_SECONDS, {});
      } else if (data.kind === "ended") {
        const crash = data.crash && placed(data.crash);
        end({ crash, failure: crash && { crash: crash.status } }, data.isReusable ? "worker" : "frame");
      } else if (data.kind === "broken") broken(data.why);
      else if (data.kind === "replied") run.replies = data.text;
      else if (data.kind === "read") run.read.push(data.name);
      else if (data.kind === "stdout" || data.kind === "stderr") run[data.kind] += data.text;
      const most = Math.max(run.stdout.length, run.stderr.length);
      if (data.kind === "flood" || most > job.maxOutput) end({ failure: "flood" });
    };
    box.port.postMessage({ job, assets });
  });
}
