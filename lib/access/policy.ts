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

export const canWrite = (caller: Caller) => caller.role !== "viewer" && !caller.readOnly;

/** Whether an owner can still share, publish and erase what they own. */
export const canManageItems = ({ role, active }: Person) => active && role !== "viewer";

export const canOverwriteAnyVersion = (caller: Caller) => isAdmin(caller);

/** A stolen token must not be able to make another token, or a way to sign in. */
export const canManageCredentials = (caller: Caller) => caller.via === "session";

/** Private means private from admins too. Lists and search apply this rule in SQL, as `readableBy`. */
export const canRead = (caller: Pick<Caller, "userId">, item: Guarded) =>
  item.visibility === "team" || owns(caller, item) || item.grant !== null;

/** Viewers pin too. */
export const canPin = (caller: Caller) => !caller.readOnly;

export const canEdit = (caller: Caller, item: Guarded) =>
  canWrite(caller) && (item.visibility === "team" || owns(caller, item) || item.grant === "edit");

export const canShare = (caller: Caller, item: Guarded) =>
  canWrite(caller) && (owns(caller, item) || (isAdmin(caller) && item.visibility === "team"));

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
  share: canShare(caller, item),
  publish: collection === "articles" && canPublish(caller, item),
  delete_forever: canErase(caller, item),
});
