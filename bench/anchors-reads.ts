import { createClient } from "@/lib/client";
import { itemMaker } from "./prose";
import { printTable, timeInTurns, withServer, withWorkspace } from "./served";

const threads = 500;

/** Reads of a 100 KB page's threads, with and without passages, and just after a save. */
async function measure(url: string) {
  const { documents } = createClient({ url });
  const makeItem = itemMaker();
  const body = Array.from({ length: 50 }, () => makeItem().body).join("\n\n");
  const words = [...body.matchAll(/\w+ \w+ \w+/g)];
  const create = () => documents.create({ title: "Handbook", body });
  let [plain, anchored] = [await create(), await create()];
  for (let thread = 0; thread < threads; thread++) {
    const { index, 0: quote } = words[Math.floor((thread * words.length) / threads)] as RegExpExecArray;
    await documents.comments(plain.id).add({ text: "Why?" });
    await documents.comments(anchored.id).add({ text: "Why?", version: 1, range: [index, index + quote.length] });
  }
  const read = async ({ id }: { id: number }) => (await fetch(`${url}/documents/${id}/comments`)).text();
  const edit = (item: typeof plain) => documents.save(item, { body: item.body.replace(" the ", " a ") });
  const tasks = {
    "save, no passages": async () => {
      plain = await edit(plain);
    },
    "read, no passages": () => read(plain),
    save: async () => {
      anchored = await edit(anchored);
    },
    "read just after it": () => read(anchored),
  };
  const times = await timeInTurns(30, Object.values(tasks));
  const [settled] = await timeInTurns(300, [() => read(anchored)]);
  const rows = Object.keys(tasks).map((name, at) => [name, times[at]?.p50 ?? Number.NaN]);
  printTable([`${threads} threads`, "median, ms"], [...rows, ["read later", settled?.p50 ?? Number.NaN]]);
}

export const reportReads = () => withWorkspace((location) => withServer(location, measure));
