import type { Client } from "@/lib/client";
import { pathOf } from "@/lib/contract/collections";
import type { FileResult } from "./report";

const pagesPerRequest = 250;

/** Adds to each imported page the links and pictures that lead nowhere, as the reading view finds them. */
export async function addMissing(client: Client, files: FileResult[], signal?: AbortSignal) {
  const pages = files.flatMap((file) => (file.item && file.kind !== "failed" ? { file, item: file.item } : []));
  for (let start = 0; start < pages.length; start += pagesPerRequest) {
    const asked = pages.slice(start, start + pagesPerRequest);
    const answers = await client.brokenLinks(
      asked.map(({ item }) => item),
      { signal },
    );
    const broken = new Map(answers.map((answer) => [pathOf(answer), answer.links]));
    for (const { file, item } of asked) {
      file.missing = broken.get(pathOf(item))?.map(({ syntax, target, embed }) => ({
        target: syntax === "wiki" ? `[[${target}]]` : target,
        // A wiki link can embed a page too.
        isPicture: embed && (syntax === "url" || /\.(?!md$)[a-z]\w{1,4}$/i.test(target)),
      }));
    }
  }
}
