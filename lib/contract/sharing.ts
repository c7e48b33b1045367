import { z } from "zod";
import { integer, requestOf, text, timestamp } from "./fields";
import { handover } from "./handovers";
import { visibility } from "./items";
import { limits } from "./limits";
import { named } from "./schema-names";

const grant = z.enum(["view", "edit"]);
export type Grant = z.infer<typeof grant>;

const abilities = z.object({
  edit: z.boolean(),
  review: z.boolean().describe("Comment and suggest"),
  share: z.boolean(),
  publish: z.boolean(),
  delete_forever: z.boolean(),
});
export type Abilities = z.infer<typeof abilities>;

export const sharing = named(
  "Sharing",
  z.object({
    visibility,
    owner: z.object({ id: z.string(), name: z.string() }).nullable(),
    people: z.array(z.object({ id: z.string(), name: z.string(), access: grant })),
    handovers: z.array(handover).describe("Its changes of owner, newest first"),
    etag: z.string(),
    can: abilities.describe("What the caller may do with the item"),
  }),
);
export type Sharing = z.infer<typeof sharing>;

export const sharingRequest = named(
  "SharingRequest",
  requestOf({
    visibility: visibility.optional(),
    people: z
      .array(z.object({ id: text, access: grant }))
      .max(limits.sharedWith)
      .optional(),
  }),
);
export type SharingRequest = z.infer<typeof sharingRequest>;

export const publication = named(
  "Publication",
  z.object({
    published: z
      .object({
        version: z.int(),
        path: z.string().describe("The public page"),
        published_at: timestamp,
        published_by: z.string().nullable(),
      })
      .nullable(),
    taken_down: z.boolean().describe("Deleting the article took its page down. Publishing or withdrawing clears this"),
    etag: z.string(),
  }),
);
export type Publication = z.infer<typeof publication>;

export const publishRequest = named(
  "PublishRequest",
  requestOf({ version: integer.describe("The article's current version") }),
);

export const publicPage = publication.extend({
  id: z.int().describe("The article's id"),
  title: z.string().describe("As published"),
});
export type PublicPage = z.infer<typeof publicPage>;
