import { startTransition, useEffect, useState } from "react";
import { type Patch, patched, patchFor, type Sectioned, type Text } from "@/lib/markdown/section-patch";
import type { Section } from "@/lib/markdown/sections";

/** Reads one text at a time on another thread. Of those that wait, only the newest is read. */
class SectionReader {
  private worker: Worker | undefined;
  private reading: Text | undefined;
  private waiting: Text | undefined;
  /** The worker answers with what has changed in these. */
  private sections: Section[] = [];

  constructor(private readonly show: (read: Sectioned) => void) {}

  read(text: Text) {
    this.waiting = this.reading && text;
    if (this.reading) return;
    this.reading = text;
    this.worker ??= new Worker(new URL("./sections-worker.ts", import.meta.url));
    this.worker.onmessage = ({ data }) => this.finish(text, data);
    // Its script does not load while the server is away.
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.stop();
      this.finish(text, patchFor(text));
    };
    this.worker.postMessage(text);
  }

  private finish(text: Text, patch: Patch) {
    this.reading = undefined;
    this.sections = patched(this.sections, patch);
    this.show({ ...text, sections: this.sections });
    if (this.waiting) this.read(this.waiting);
  }

  stop() {
    this.worker?.terminate();
    this.worker = this.reading = undefined;
  }
}

/** The sections of the latest text that has been read, which is a moment behind `source`. */
export function useSections(source: string, title?: string): Sectioned | undefined {
  const [shown, setShown] = useState<Sectioned>();
  const [reader] = useState(() => new SectionReader((read) => startTransition(() => setShown(read))));
  useEffect(() => reader.read({ source, title }), [reader, source, title]);
  useEffect(() => () => reader.stop(), [reader]);
  return shown;
}
