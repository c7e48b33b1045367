import type { Person } from "@/lib/contract/accounts";
import type { Collection } from "@/lib/contract/collections";
import type { Visibility } from "@/lib/contract/items";
import type { Abilities, Grant } from "@/lib/contract/sharing";
import type { Caller } from "./caller";

/** What the rules need to know of an item. `grant` is what its owner shared with this caller. */
export interface Guarded {
  owner_id: string | null;
  visibility: Visibility;
  grant: Grant | null;
}

/** In local mode there is one person, and everything is theirs. */
const owns = ({ userId }: Pick<Caller, "userId">, item: Guarded) => userId === null || item.owner_id === userId;

export const isAdmin = (caller: Caller) => caller.role === "admin";

/** Enough for what is a person's own, such as pins and their inbox, whatever their role. */
export const isUnrestricted = (caller: Caller) => caller.scope === "write";

export const canWrite = (caller: Caller) => caller.role !== "viewer" && isUnrestricted(caller);

/** Whether an owner can still share, publish and erase what they own. */
export const canManageItems = ({ role, active }: Person) => active && role !== "viewer";

export const canOverwriteAnyVersion = (caller: Caller) => isAdmin(caller);

/** A stolen token must not be able to make another token, or a way to sign in. */
export const canManageCredentials = (caller: Caller) => caller.via === "session";

/** Private means private from admins too. Lists and search apply this rule in SQL, as `readableBy`. */
export const canRead = (caller: Pick<Caller, "userId">, item: Guarded) =>
  item.visibility === "team" || owns(caller, item) || item.grant !== null;

/** Whoever reads an item may comment on it and suggest changes, viewers too. */
export const canReview = (caller: Caller) => caller.scope !== "read";

/** Who wrote a comment or a suggestion. */
export interface Authored {
  user_id: string | null;
  token_id: string | null;
}

/** A suggest-only token must not change or take back what its holder wrote by other means. */
export const isAuthor = (caller: Caller, { user_id, token_id }: Authored) =>
  user_id === caller.userId && (isUnrestricted(caller) || (canReview(caller) && token_id === caller.credentialId));

export const canEdit = (caller: Caller, item: Guarded) =>
  canWrite(caller) && (item.visibility === "team" || owns(caller, item) || item.grant === "edit");

export const canShare = (caller: Caller, item: Guarded) =>
  canWrite(caller) && (owns(caller, item) || (isAdmin(caller) && item.visibility === "team"));

export const canResolve = (caller: Caller, item: Guarded, first: Authored) =>
  isAuthor(caller, first) || canEdit(caller, item);

export const canDeleteComment = (caller: Caller, item: Guarded, comment: Authored) =>
  isAuthor(caller, comment) || canShare(caller, item);

export const canPublish = (caller: Caller, item: Guarded) =>
  canWrite(caller) && (item.visibility === "team" || owns(caller, item));

/** What is public is the whole team's business, even where the article behind it is private. */
export const overseesPublicPages = (caller: Caller) => isAdmin(caller);

export const canWithdraw = (caller: Caller, item: Guarded) =>
  canEdit(caller, item) || (canWrite(caller) && overseesPublicPages(caller));

/** No admin may be able to see a private item, so its owner can erase it. */
export const canErase = (caller: Caller, item: Guarded) =>
  canEdit(caller, item) && (isAdmin(caller) || (item.visibility === "private" && owns(caller, item)));

export const abilitiesOf = (caller: Caller, collection: Collection, item: Guarded): Abilities => ({
  edit: canEdit(caller, item),
  review: canReview(caller),
  share: canShare(caller, item),
  publish: collection === "articles" && canPublish(caller, item),
  delete_forever: canErase(caller, item),
});
