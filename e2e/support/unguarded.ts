import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bundleServer } from "../../scripts/bundle.mjs";
import { root } from "./processes";

/** The second sends PostgreSQL's saves through that UPDATE too. `postgres/saves` tests the guards of their own. */
const removals = [
  { filter: /db.queries.items\.ts$/, text: '.where("version", "=", item.baseVersion)' },
  { filter: /db.database\.ts$/, text: "unlocked: databaseUrl ? unlocked : undefined," },
];

/** Builds a server whose UPDATE lacks the version condition, to show that our tests would notice. */
export async function withUnguardedBuild<Result>(use: (cli: string) => Promise<Result>): Promise<Result> {
  const folder = join(root, `dist-unguarded-${process.pid}`);
  const removeGuard = {
    name: "remove-guard",
    setup(build) {
      for (const { filter, text } of removals) {
        build.onLoad({ filter }, ({ path }) => {
          const source = readFileSync(path, "utf8");
          if (!source.includes(text)) throw new Error("The guard has moved: update this mutation.");
          return { contents: source.replace(text, ""), loader: "ts" };
        });
      }
    },
  };
  try {
    await bundleServer(folder, [removeGuard]);
    return await use(join(folder, "cli.js"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
