import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeInSteps, slicesOf, toJson } from "./pieces";

const written = async (body) => (typeof body === "string" ? body : Buffer.concat(await encodeInSteps(body)).toString());

const awkward = fc.string({
  unit: fc.constantFrom("a", "😀", '"', "\\", "\n", "\u0001", "的", "\ud83d"),
  minLength: 1,
});
const long = awkward.map((text) => text.repeat(140_000 / text.length));

test("long JSON is written as JSON.stringify writes it", async () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(long, awkward, fc.constantFrom(undefined, null, true, 1.5, Array(20_000).fill(0))),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(awkward, tie("value"), { maxKeys: 3 }),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(value, async (data) => (await written(toJson({ data }))) === JSON.stringify({ data })),
    { seed: 1, numRuns: 60 },
  );
});

test.each(["", "a"])("a long text keeps its characters whole, after %j", async (start) => {
  const text = start + "😀".repeat(200_000);
  expect((await written(slicesOf(text))) === text).toBe(true);
});

test("a short answer is written at once", () => {
  expect(toJson({ body: "a".repeat(2000) })).toBeTypeOf("string");
});
