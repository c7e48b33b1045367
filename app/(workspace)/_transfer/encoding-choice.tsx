import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Select } from "@/app/_ui/select";
import type { NameSample } from "@/lib/transfer/zip/names";

/** What Windows and older tools write in a zip, by the language of the computer that made it. */
const encodings = {
  "": "Choose an encoding…",
  shift_jis: "Japanese (Shift JIS)",
  "euc-jp": "Japanese (EUC-JP)",
  gbk: "Simplified Chinese (GBK)",
  big5: "Traditional Chinese (Big5)",
  "euc-kr": "Korean (EUC-KR)",
  cp437: "Western (DOS 437)",
  "windows-1252": "Western (Windows-1252)",
  "windows-1250": "Central European (Windows-1250)",
  cp866: "Cyrillic (DOS 866)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1255": "Hebrew (Windows-1255)",
  "windows-1256": "Arabic (Windows-1256)",
  "windows-874": "Thai (Windows-874)",
};

/** A name as it would be read, so that a wrong choice is seen before it is imported. */
function reading({ bytes, asDos }: NameSample, encoding: string): string {
  return encoding === "cp437" ? asDos : new TextDecoder(encoding).decode(bytes);
}

export function EncodingChoice({ sample, onChoose }: { sample: NameSample; onChoose: (encoding: string) => void }) {
  const [encoding, setEncoding] = useState("");
  return (
    <div className="my-1 grid gap-1 text-ink">
      <div className="flex flex-wrap gap-2">
        <Select
          label="Encoding of the file names"
          className="max-w-full"
          options={encodings}
          value={encoding}
          onChange={(event) => setEncoding(event.target.value)}
        />
        <Button disabled={!encoding} onClick={() => onChoose(encoding)}>
          Import again
        </Button>
      </div>
      <p aria-live="polite">{encoding && `A name then reads: ${reading(sample, encoding)}`}</p>
    </div>
  );
}
