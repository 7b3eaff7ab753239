// The worker for JavaScript. It serves one run, which ends when the program has nothing left to wait for.

// First, since npm's builds of Node's modules look for it as they load.
import { process } from "./node/process.ts";
import { crashOf } from "./crash.ts";
import { serve } from "./channel.ts";
import { Modules } from "./modules.ts";
import { replaceGlobals } from "./node/gaps.ts";
import { node } from "./node/index.ts";
import { drained, onUncaught } from "./node/loop.ts";

/** Node's, when the main file awaits what can no longer come. */
const UNSETTLED_STATUS = 13;

const report = reportError.bind(globalThis);

serve(async (job, channel) => {
  const lack = (missing: string): never => {
    channel.lack(missing);
    throw new Error(`The page lacks ${missing}`);
  };
  const { builtins, globals } = node(job, channel, lack, (name) => modules.require(name));
  const modules: Modules = new Modules(job.files, builtins, lack);

  const fail = (error: unknown, reported?: ErrorEvent) => {
    if (process.emit("uncaughtException", error)) return;
    // The stack of a syntax error does not hold its place. Its report does, and comes back here at once.
    if (error instanceof SyntaxError && !reported) report(error);
    const { crash, told } = crashOf(error, modules, reported);
    channel.write("stderr", told);
    channel.end(crash);
  };
  // An `error` event is not enough: Firefox has none for a stack overflow.
  onUncaught(fail);
  addEventListener("error", (event) => {
    event.preventDefault();
    if (event.error) fail(event.error, event);
  });
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    if (!process.emit("unhandledRejection", event.reason, event.promise)) fail(event.reason);
  });

  await modules.ready;
  replaceGlobals(globals);
  channel.start();
  const main = { isSettled: false };
  void modules
    .run(job.main)
    .catch(fail)
    .finally(() => (main.isSettled = true));
  await drained();
  process.emit("beforeExit", 0);
  await drained();
  builtins.process.exit(main.isSettled ? undefined : UNSETTLED_STATUS);
});
