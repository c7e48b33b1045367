import type { z } from "zod";
import { type Collection, collections, isCollection, type TagKind } from "../collections";
import type { ProblemName } from "../problems";

export type Method = "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE";

/** Open to strangers. `first-account` also hears those whom local mode turns away, and `probe` never asks who calls. */
export type OpenPermission = "anyone" | "first-account" | "probe";

/** `full-member` is any role, but no restricted token. `signed-in` means by password: a token will not do. */
export type CallerPermission =
  "member" | "full-member" | "writer" | "admin" | "writing-admin" | "signed-in" | "signed-in-admin";

/** What the caller must be allowed to do with the item in the path. */
export type ItemPermission =
  "read" | "pin" | "review" | "edit" | "erase" | "share" | "publish" | "read-publication" | "withdraw";

/** All that is particular to one call. Its checks, its description and the client's types follow from this. */
export interface Endpoint {
  /** Under `/{collection}`, `{Noun}` stands for Document and Article. */
  id: string;
  summary: string;
  description?: string;
  permission: OpenPermission | CallerPermission | { item: ItemPermission };
  /** Spares the commonest read a second look-up. Only its use case then checks the permission on the item. */
  leavesCheckToUseCase?: true;
  guard?: {
    /** The kind of tag that If-Match and If-None-Match take. A write must send If-Match, unless it has a `field`. */
    tag?: TagKind;
    /** The field of the body that names the version which the write started from. */
    field?: string;
    /** An item in the trash gets 404, once its tag has passed. */
    outsideTrash?: true;
  };
  /** Takes an Idempotency-Key. */
  idempotent?: true;
  /** A POST only because its question is too long for an address, so a client may resend it. */
  writesNothing?: true;
  /** Those of the path, other than an item's collection and id. */
  params?: z.ZodObject;
  query?: z.ZodObject;
  headers?: readonly ("If-Match" | "If-None-Match" | "Range" | "If-Range" | "Last-Event-ID")[];
  body?: z.ZodType;
  bodyIsOptional?: true;
  /** The body is a file's bytes, which the handler streams. It answers 201 if it makes a file. */
  bodyIsFile?: true;
  /** The body and the answer are JSON-RPC messages, which the handler checks. */
  speaksJsonRpc?: true;
  /** Where the request carries an item's text, so that text under a wrong name is refused and not dropped. */
  textIn?: "body" | "operations";
  status?: 201;
  /** One with an `etag` field sends it as the ETag header too. */
  answer?: z.ZodObject;
  /** The answer to `Prefer: return=minimal`, which is `answer` without its `body`. */
  minimalAnswer?: z.ZodObject;
  /** The media type of an answer that is not JSON. */
  media?: string;
  sends?: readonly ("ETag" | "Location" | "Content-Disposition" | "Set-Cookie")[];
  /** Problems beyond those that follow from the rest, each with the shape that it takes. */
  problems?: Partial<Record<ProblemName, z.ZodType>>;
}

export type Endpoints = Record<`${Method} /${string}`, Endpoint>;

export function splitCall(call: string) {
  const [method, path] = call.split(" ") as [Method, string];
  return { method, path };
}

/** The collections that a path serves, or one undefined for a path under neither. */
export function collectionsAt(path: string): readonly (Collection | undefined)[] {
  const first = path.split("/")[1];
  if (first === "{collection}") return collections;
  return [isCollection(first) ? first : undefined];
}

export const isRead = (method: string) => method === "GET" || method === "HEAD";

export const isOpen = (permission: Endpoint["permission"]): permission is OpenPermission =>
  permission === "anyone" || permission === "first-account" || permission === "probe";

export const needsIfMatch = (method: Method, { guard }: Endpoint) =>
  !isRead(method) && guard?.tag !== undefined && guard.field === undefined;
