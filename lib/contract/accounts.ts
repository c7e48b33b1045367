import { z } from "zod";
import { label, requestOf, text, timestamp } from "./fields";
import { limits } from "./limits";
import { named } from "./schema-names";

export const role = z.enum(["admin", "editor", "viewer"]);
export type Role = z.infer<typeof role>;

export const email = text
  .trim()
  .toLowerCase()
  .max(254)
  // The rule by which better-auth signs people in. A looser one would make accounts that nobody can use.
  .pipe(z.email({ error: "must be an email address with a full domain, such as name@example.com" }));
export const name = label(limits.nameCharacters);
export const password = text
  .min(limits.minPasswordCharacters, `must be at least ${limits.minPasswordCharacters} characters`)
  .max(limits.passwordCharacters, `must be at most ${limits.passwordCharacters} characters`);

export const person = named(
  "Person",
  z.object({ id: z.string(), name: z.string(), email: z.string(), role, active: z.boolean() }),
);
export type Person = z.infer<typeof person>;

const mode = z
  .enum(["local", "setup", "team"])
  .describe("`local` has no accounts; `setup` is on a network and waits for its first; `team` has accounts");
export type Mode = z.infer<typeof mode>;

export const session = named(
  "Session",
  z.object({
    mode,
    user: person.nullable(),
    workspace: z.string().nullable().describe("The workspace's random id; null until the caller is let in"),
    needs_code: z.boolean().describe("Whether this caller needs the code from the log to make the first account"),
    token: z
      .object({ name: z.string(), scope: z.enum(["write", "suggest", "read"]) })
      .optional()
      .describe("The one that the caller sent, if any"),
  }),
);
export type Session = z.infer<typeof session>;

export const signInRequest = named("SignInRequest", requestOf({ email, password: text.max(1024) }));
export type SignInRequest = z.infer<typeof signInRequest>;

export const firstAccountRequest = named(
  "FirstAccountRequest",
  requestOf({
    name,
    email,
    password,
    code: text.trim().optional().describe("The one-time code from the server's log; see `needs_code` in the session"),
  }),
);
export type FirstAccountRequest = z.infer<typeof firstAccountRequest>;

export const passwordRequest = named(
  "PasswordRequest",
  requestOf({ current_password: text.max(1024), new_password: password }),
);
export type PasswordRequest = z.infer<typeof passwordRequest>;

export const personRequest = named(
  "PersonRequest",
  requestOf({
    name: name.optional(),
    role: role.optional(),
    active: z.boolean().optional(),
  }),
);
export type PersonRequest = z.infer<typeof personRequest>;

export const invitationRequest = named(
  "LinkRequest",
  z.discriminatedUnion("purpose", [
    z.object({ purpose: z.literal("invitation"), email, role }),
    z.object({ purpose: z.literal("password-reset"), email }),
  ]),
);
export type InvitationRequest = z.infer<typeof invitationRequest>;

/** A single-use link, to join or to choose a new password. */
export const invitation = named(
  "Link",
  z.object({
    id: z.string(),
    purpose: z.enum(["invitation", "password-reset"]),
    email: z.string(),
    role,
    expires_at: timestamp,
  }),
);
export type Invitation = z.infer<typeof invitation>;

export const newInvitation = named(
  "NewLink",
  invitation.extend({ url: z.string().describe("Shown once: `/join#SECRET` on this server") }),
);

export const inspectRequest = named("InspectLinkRequest", requestOf({ secret: text }));

export const redeemRequest = named(
  "RedeemLinkRequest",
  inspectRequest.extend({
    name: name.optional().describe("Needed for an invitation"),
    password,
  }),
);
export type RedeemRequest = z.infer<typeof redeemRequest>;

export const tokenRequest = named(
  "TokenRequest",
  requestOf({
    name,
    read_only: z.boolean().optional(),
    suggest_only: z.boolean().optional().describe("It reads, comments and suggests, and nothing else"),
  }),
);
export type TokenRequest = z.infer<typeof tokenRequest>;

export const token = z.object({
  id: z.string(),
  name: z.string(),
  read_only: z.boolean(),
  suggest_only: z.boolean(),
  created_at: timestamp,
});
export type Token = z.infer<typeof token>;

export const newToken = named(
  "NewToken",
  token.extend({ token: z.string().describe("Shown once; only its hash is stored") }),
);
export type NewToken = z.infer<typeof newToken>;
