import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bundleServer } from "../../scripts/bundle.mjs";
import { root } from "./processes";

const condition = '.where("version", "=", item.baseVersion)';

/** Builds a server whose UPDATE lacks the version condition, to show that our tests would notice. */
export async function withUnguardedBuild<Result>(use: (cli: string) => Promise<Result>): Promise<Result> {
  const folder = join(root, `dist-unguarded-${process.pid}`);
  const removeGuard = {
    name: "remove-guard",
    setup(build) {
      build.onLoad({ filter: /db.queries.items\.ts$/ }, ({ path }) => {
        const source = readFileSync(path, "utf8");
        if (!source.includes(condition)) throw new Error("The guard has moved: update this mutation.");
        return { contents: source.replace(condition, ""), loader: "ts" };
      });
    },
  };
  try {
    await bundleServer(folder, [removeGuard]);
    return await use(join(folder, "cli.js"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
