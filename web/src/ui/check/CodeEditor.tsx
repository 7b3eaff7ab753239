// Puts the open file into the editor, and marks the lines that the verdict tells of.

import { effect, signal, untracked } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { script } from "../../check/load.ts";
import type { Crash } from "../../sandbox/protocol.ts";
import { isStale, outcome } from "../../state/check.ts";
import { edit, nameOf, opened, openName } from "../../state/files.ts";
import { languageOf } from "../../state/language.ts";
import { currentLine, toldLines } from "./lines.ts";

const HINT = "Paste or drop Python or JavaScript";

const visits = signal(0);

export function focusEditor(): void {
  visits.value++;
}

/** Takes the learner to the line. */
export function showLine({ file }: Crash): void {
  openName.value = file ?? null;
  focusEditor();
}

export function CodeEditor() {
  const host = useRef<HTMLDivElement>(null);
  const loaded = script.value;
  useEffect(() => {
    if (!loaded || loaded === "failed" || !host.current) return;
    const editor = new loaded.Editor(host.current, HINT, edit);
    let visited = visits.peek();
    const stop = effect(() => {
      const file = opened.value;
      const language = languageOf(file);
      const crash = isStale.value ? undefined : outcome.value?.crash;
      const line = crash?.file === nameOf(file) ? crash.line : undefined;
      const told = toldLines.value.filter((it) => it.file === nameOf(file)).map((it) => it.line);
      const current =
        currentLine.value?.file === nameOf(file) && !isStale.value ? currentLine.value.line : null;
      const isVisit = visited !== visits.value;
      visited = visits.value;
      untracked(() => {
        editor.show(file.name, file.text, language);
        editor.markLine(line ?? null);
        editor.markTold(told, current);
        if (isVisit) editor.focus();
      });
    });
    return () => {
      stop();
      editor.destroy();
    };
  }, [loaded]);
  return <div ref={host} class="editor" />;
}
