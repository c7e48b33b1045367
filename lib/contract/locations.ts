import { z } from "zod";
import { collection, requestOf, text } from "./fields";
import { named } from "./schema-names";

const mostPaths = 500;

export const locateRequest = named(
  "LocateRequest",
  requestOf({
    paths: z
      .array(z.unknown(), { error: "must be a list of paths" })
      .max(mostPaths, `must hold at most ${mostPaths} paths`)
      // Counted first, so that an overlong list is refused without checking each entry.
      .pipe(z.array(text).max(mostPaths)),
  }),
);

const where = {
  path: z.string().describe("Where it is now"),
  moved: z.boolean().describe("Whether it has left the path that was asked for"),
};

const located = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("item"), ...where, collection, id: z.int(), title: z.string() }),
  z.object({ kind: z.literal("file"), ...where, etag: z.string() }),
]);
export type Located = z.infer<typeof located>;

export const locateAnswer = named(
  "Locations",
  z.object({ items: z.array(z.array(located)).describe("A list for each path, in order. What is there now is first") }),
);
