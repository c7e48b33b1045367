import { expect, test } from "vitest";
import { collectionsAt, isRead, splitCall } from "./endpoint";
import { endpoints } from "./index";

const all = Object.entries(endpoints).map(([call, endpoint]) => ({ call, ...splitCall(call), ...endpoint }));
const ofItems = all.filter(({ permission }) => permission.item);
const callsOf = (list) => list.map(({ call }) => call);

test("every write to an item names what it started from, and can be resent", () => {
  const loose = ofItems.filter(({ method, guard, idempotent, writesNothing }) => {
    return !isRead(method) && !writesNothing && !(idempotent && (guard?.tag || guard?.field));
  });
  // Presence and pins are the caller's own, and leave the item as it is.
  const personal = ["presence/{editor}", "pin"].flatMap((part) =>
    ["PUT", "DELETE"].map((method) => `${method} /{collection}/{id}/${part}`),
  );
  // These change no text that anyone sees, and are safe to repeat.
  const live = ["POST /{collection}/{id}/live/checkpoint", "DELETE /{collection}/{id}/live/editors/{editor}"];
  // These leave the item as it is. A comment has a tag of its own, and a suggestion is decided only once.
  const review = loose.filter(({ path }) => /\/(comments|suggestions)/.test(path) && !path.endsWith("/accept"));
  expect(review.filter(({ idempotent }) => !idempotent)).toEqual([]);
  expect(callsOf(loose).sort()).toEqual([...personal, ...live, ...callsOf(review)].sort());
});

test("a call under an item's path asks for a permission on that item", () => {
  const underItems = all.filter(({ path }) => collectionsAt(path)[0] && path.includes("{id}"));
  expect(callsOf(underItems)).toEqual(callsOf(ofItems));
});

test("a guard's field is one that the body requires", () => {
  const optional = all.filter(
    ({ guard, body }) => guard?.field && body.shape[guard.field].safeParse(undefined).success,
  );
  // Each kind of edit has a guard of its own, and a suggestion is merged from its base.
  expect(callsOf(optional)).toEqual([
    "POST /{collection}/{id}/edits",
    "POST /{collection}/{id}/suggestions/{suggestion}/accept",
  ]);
});

test("each part of a path has a schema, but for an item's collection and id", () => {
  for (const { call, path, permission, params } of all) {
    const implied = ["collection", permission.item && "id"];
    const names = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name).filter((name) => !implied.includes(name));
    expect(Object.keys(params?.shape ?? {}), call).toEqual(names);
  }
});

test("an id names one endpoint", () => {
  expect(new Set(all.map(({ id }) => id)).size).toBe(all.length);
});
