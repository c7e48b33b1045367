import { expect, test } from "vitest";
import { createClient } from "@/lib/client";
import { docOf } from "@/lib/live/text/doc";
import { review } from "../conflicts/review";
import { FakeServer, memorySlot, problem } from "../session/testing/fake-server";
import { draftOf, SuggestionCopy } from "./suggestion-copy";

const plan = "Meet on Monday.\n\nLunch is at noon.";

/** `loses` says, for each suggestion that is sent in turn, whether its request or its answer is lost. */
function scene(...loses) {
  const server = new FakeServer({ title: "Plan", body: plan });
  const [suggestions, receipts, slot] = [[], new Map(), memorySlot()];
  async function fetch(url, { headers, body }) {
    if (url.includes("/versions/")) return Response.json(server.versions[url.split("/").at(-1) - 1]);
    if (url.endsWith("/checkpoint")) return Response.json(server.item);
    if (url.endsWith("/withdraw")) {
      return Response.json(Object.assign(suggestions[url.split("/").at(-2) - 1], { state: "withdrawn" }));
    }
    if (JSON.parse(body).title === "") return problem(400);
    const [key, lost] = [headers["idempotency-key"], loses.shift()];
    if (lost === "request") throw new TypeError("Failed to fetch");
    if (!receipts.has(key)) receipts.set(key, { body, id: suggestions.push({ ...JSON.parse(body), state: "open" }) });
    if (lost === "answer") throw new TypeError("Failed to fetch");
    if (receipts.get(key).body !== body) return problem(422, { type: "/problems/idempotency-key-reused" });
    return Response.json({ id: receipts.get(key).id, state: "open" });
  }
  const tools = { api: createClient({ resends: 0, fetch }).documents, review: async (sides) => review(sides), slot };
  const open = (base = server.item) => new SuggestionCopy(tools, slot.draft ?? draftOf(base, base));
  return { server, suggestions, slot, open };
}

const replace = (copy, old, words) => copy.edit({ doc: docOf(copy.doc.toString().replace(old, words)) });

test.each([
  [["request", "request"], 0],
  [["answer", "request"], 1],
  [["request", "answer"], 1],
])("after the loss of %j, with edits and reloads between, only the last wording is open", async (loses, withdrawn) => {
  const { suggestions, slot, open } = scene(...loses);
  let copy = open();
  for (const day of ["Tuesday", "Thursday"]) {
    replace(copy, /\w+day/, day);
    await expect(copy.send()).rejects.toThrow();
    copy = open();
    expect(copy.text().body).toContain(day);
  }
  replace(copy, "Thursday", "Friday");
  await copy.send();
  expect(suggestions.filter(({ state }) => state === "open")).toMatchObject([
    { body: plan.replace("Monday", "Friday") },
  ]);
  expect(suggestions).toHaveLength(1 + withdrawn);
  expect(slot.draft).toBeUndefined();
});

test("a try that was refused does not stand in the way of later ones", async () => {
  const { suggestions, open } = scene("answer");
  const copy = open();
  for (const title of ["", "Draft"]) {
    copy.edit({ title });
    await expect(copy.send()).rejects.toThrow();
  }
  copy.edit({ title: "Final" });
  await copy.send();
  expect(suggestions).toMatchObject([{ state: "withdrawn" }, { state: "open", title: "Final" }]);
});

test("edits to a text that no version holds are sent without what others typed", async () => {
  const { server, suggestions, open } = scene();
  const copy = open({ ...server.item, body: `${plan} Soup.` });
  replace(copy, "Monday", "Tuesday");
  server.write({ body: `${plan} Stew.` });
  await copy.send();
  expect(suggestions).toMatchObject([{ base_version: 2, body: `${plan.replace("Monday", "Tuesday")} Stew.` }]);
});
