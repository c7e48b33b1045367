import { expect, test } from "vitest";
import { routerFor } from "./route-table";

const patterns = [
  "/openapi.json",
  "/[collection]",
  "/[collection]/[id]",
  "/[collection]/[id]/versions",
  "/files/[...path]",
];
const router = routerFor(patterns.map((pattern) => ({ pattern, kind: "route" })));

test.each([
  ["/openapi%2Ejson", "/openapi.json", {}],
  ["/%64ocuments/%31/%76ersions", "/[collection]/[id]/versions", { collection: "documents", id: "1" }],
  ["/documents/1%2Fversions", "/[collection]/[id]", { collection: "documents", id: "1/versions" }],
  ["/documents/%2531", "/[collection]/[id]", { collection: "documents", id: "%31" }],
  ["/documents/%zz", "/[collection]/[id]", { collection: "documents", id: "%zz" }],
  ["/files/a%20b/c", "/files/[...path]", { path: "a b/c" }],
  ["/files//a/", "/files/[...path]", { path: "/a/" }],
])("%s is decoded once, segment by segment", (url, pattern, params) => {
  expect(router(url)).toMatchObject({ entry: { pattern }, params });
});
