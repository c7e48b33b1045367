import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";
import ts from "typescript";
import { expect, test } from "vitest";
import { tooNew } from "../e2e/support/browser-support";
import { root } from "./shell.mjs";

const sourcesIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => join(root, folder, name));

/** Client components, workers and the client, with all of ours that they import. */
async function filesForBrowsers() {
  const isEntry = (file) => file.endsWith(".worker.ts") || readFileSync(file, "utf8").startsWith('"use client"');
  const entryPoints = [
    ...[...sourcesIn("app"), ...sourcesIn("lib")].filter(isEntry),
    join(root, "lib/client/index.ts"),
  ];
  const options = { bundle: true, packages: "external", format: "esm", write: false, outdir: "unused", metafile: true };
  const { metafile } = await build({ ...options, entryPoints, absWorkingDir: root, logLevel: "error" });
  return Object.keys(metafile.inputs).map((file) => join(root, file));
}

/** The names that MDN may know an identifier by, if the platform declares it. */
function platformNames(checker, node) {
  const { parent } = node;
  const isUnpacked = ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent);
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
  const receiver = (isUnpacked || isMember) && checker.getTypeAtLocation(isMember ? parent.expression : parent.parent);
  const symbol = isUnpacked ? receiver.getProperty(node.text) : checker.getSymbolAtLocation(node);
  const declarations = (symbol?.declarations ?? []).filter((one) =>
    /\/(typescript\/lib|@types\/node)\//.test(one.getSourceFile().fileName),
  );
  if (declarations.length === 0 || ts.isTypeReferenceNode(parent)) return [];
  const owners = [
    receiver?.symbol?.name,
    isMember && parent.expression.getText(),
    ...declarations.map((one) => one.parent.name?.text),
  ];
  const members = owners
    .filter(Boolean)
    .map((owner) => owner.replace(/^Readonly|Constructor$/, "").replace(/^IteratorObject$/, "Iterator"))
    .map((owner) => `${owner}.${node.text}`);
  const isStatic = receiver && checker.getPropertyOfType(receiver, "prototype");
  if (isStatic) members.push(...members.map((name) => `${name}_static`));
  return receiver ? members : [node.text, `Window.${node.text}`];
}

/** Next.js compiles other syntax down, but leaves regular expressions and loops over streams to the browser. */
function newSyntax(checker, node) {
  if (ts.isRegularExpressionLiteral(node)) return /\/\w*v\w*$|\(\?[ims-]+:/.test(node.text) && node.text;
  const looped = ts.isForOfStatement(node) && checker.getTypeAtLocation(node.expression).symbol?.name;
  return looped === "ReadableStream" && "a loop over a stream";
}

/** As in `text.isWellFormed?.() ?? …`, which says what to do without it. */
const isOptionalCall = ({ parent }) =>
  ts.isCallExpression(parent.parent) && parent.parent.expression === parent && parent.parent.questionDotToken;

/** What follows `if (CSS.highlights)` runs only in a browser that has them. */
const isFeatureTested = (node) =>
  node.parent?.thenStatement === node && node.parent.expression.getText() === "CSS.highlights";

function findTooNew(files) {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();
  const found = new Set();
  for (const file of files) {
    const visit = (node) => {
      if (isFeatureTested(node)) return;
      const name =
        ts.isIdentifier(node) && !isOptionalCall(node) && platformNames(checker, node).find((one) => tooNew.has(one));
      const fault = name ? `${name} is not in ${tooNew.get(name).join(", ")}` : newSyntax(checker, node);
      if (fault) found.add(`${relative(root, file)}: ${fault}`);
      ts.forEachChild(node, visit);
    };
    visit(program.getSourceFile(file));
  }
  return [...found];
}

test("code that reaches a browser uses nothing newer than the browsers that Next.js targets", async () => {
  const sample = join(root, "scripts/testing/too-new.ts");
  const found = findTooNew([sample, ...(await filesForBrowsers())]);
  expect(found.filter((line) => !line.startsWith("scripts/"))).toEqual([]);
  expect(found).toHaveLength(6);
});
