import ts from "typescript";
import { expect, test } from "vitest";

/** The numbers of the lines that the type checker refuses. */
function refusedLines(lines) {
  const name = `${import.meta.dirname}/example.ts`;
  const source = [`import type { Transport } from "./transport"; declare const api: Transport;`, ...lines].join("\n");
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const options = { ...ts.convertCompilerOptionsFromJson(config.compilerOptions, ".").options, types: [] };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (file) => (file === name ? source : readFile(file));
  const program = ts.createProgram([name], options, host);
  const file = program.getSourceFile(name);
  const errors = program.getSemanticDiagnostics(file);
  return [...new Set(errors.map(({ start }) => lines[file.getLineAndCharacterOfPosition(start).line - 1]))];
}

test("a call that departs from its endpoint's definition does not compile", () => {
  const save = `api.json("PUT /documents/{id}"`;
  const right = [
    `${save}, { params: { id: 1 }, ifMatch: { etag: "" }, body: { title: "" } }, "etag").then((item) => item.body);`,
    `api.json("POST /tokens", { body: { name: "" }, once: true }, "token");`,
    `api.json("GET /search", { query: { q: "", limit: 1 } }, "items");`,
  ];
  const wrong = [
    `api.json("PUT /articles/{id}", {}, "etag");`,
    `${save}, { params: { id: 1 }, body: {} }, "etag");`,
    `${save}, { ifMatch: { etag: "" }, body: {} }, "etag");`,
    `${save}, { params: { id: 1 }, ifMatch: { etag: "" }, body: { title: 1 } }, "etag");`,
    `${save}, { params: { id: 1 }, ifMatch: { etag: "" }, body: {} }, "etag").then((item) => item.text);`,
    `api.json("PATCH /articles/{id}", { params: { id: 1 }, body: {} }, "etag");`,
    `api.json("POST /tokens", { body: { name: "" } }, "token");`,
    `api.json("GET /search", { query: { limit: 1 } }, "items");`,
  ];
  expect(refusedLines([...right, ...wrong])).toEqual(wrong);
}, 60_000);
