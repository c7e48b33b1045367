import { startTransition, useEffect, useState } from "react";
import { type Section, sectionsOf } from "@/lib/markdown/sections";

interface Text {
  source: string;
  title?: string;
}

type Sectioned = Text & { sections: Section[] };

/** Reads one text at a time on another thread. Of those that wait, only the newest is read. */
class SectionReader {
  private worker: Worker | undefined;
  private reading: Text | undefined;
  private waiting: Text | undefined;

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
      this.finish(text, sectionsOf(text.source, text.title));
    };
    this.worker.postMessage(text);
  }

  private finish(text: Text, sections: Section[]) {
    this.reading = undefined;
    this.show({ ...text, sections });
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
