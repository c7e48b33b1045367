import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/fixtures";
import { root } from "../support/processes";

/** The first block of a page that is in this language and calls the server, aimed at ours. */
function exampleIn(page: string, language: string, url: string) {
  const blocks = readFileSync(join(root, page), "utf8").matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"));
  const [, code] = [...blocks].find(([, block]) => /^(curl|import) /.test(block));
  return code.replaceAll("http://127.0.0.1:3000", url);
}

const run = (command, args, input?) =>
  execFileSync(command, args, { cwd: root, input, encoding: "utf8", stdio: "pipe", env: { PATH: process.env.PATH } });

for (const page of ["README.md", "docs/guide.md"]) {
  test(`the curl session in ${page} answers as its comments say`, async ({ workspace }) => {
    const steps = [...exampleIn(page, "sh", (await workspace.serve()).url).matchAll(/^(curl .*)\n# (.*)$/gm)];
    expect(steps.length).toBeGreaterThan(3);
    for (const [, command, shown] of steps) {
      const printed = run("sh", ["-c", command]);
      for (const part of shown.split(" … ")) expect(printed, command).toContain(part);
    }
  });
}

test("the guide's TypeScript prints what its comments say", async ({ workspace }) => {
  const code = exampleIn("docs/guide.md", "ts", (await workspace.serve()).url);
  const shown = [...code.matchAll(/console\.log.* \/\/ (.*)/g)].map(([, line]) => `${line}\n`);
  expect(shown).toHaveLength(2);
  // It uses no syntax that JavaScript lacks.
  expect(run(process.execPath, ["--input-type=module"], code)).toBe(shown.join(""));
});
