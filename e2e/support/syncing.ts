import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Client } from "../../lib/client";
import type { Server, Workspace } from "./workspace";

/** A folder as a person uses it. */
export class Folder {
  constructor(readonly root: string) {
    mkdirSync(root, { recursive: true });
  }

  at = (path: string) => join(this.root, path);
  has = (path: string) => existsSync(this.at(path));
  bytes = (path: string) => readFileSync(this.at(path));
  read = (path: string) => readFileSync(this.at(path), "utf8");
  remove = (path: string) => rmSync(this.at(path), { recursive: true });
  edit = (path: string, from: string, to: string) => this.write({ [path]: this.read(path).replace(from, to) });

  write(files: Record<string, string | Uint8Array>) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.at(path)), { recursive: true });
      writeFileSync(this.at(path), content);
    }
  }

  move(from: string, to: string) {
    mkdirSync(dirname(this.at(to)), { recursive: true });
    renameSync(this.at(from), this.at(to));
  }

  /** Its regular files, but for the hidden ones. */
  paths(folder = ""): string[] {
    const entries = readdirSync(this.at(folder), { withFileTypes: true }).filter(({ name }) => name[0] !== ".");
    const inside = (entry) => join(folder, entry.name);
    return entries
      .flatMap((entry) => (entry.isDirectory() ? this.paths(inside(entry)) : entry.isFile() ? inside(entry) : []))
      .sort();
  }

  texts = () => Object.fromEntries(this.paths().map((path) => [path, this.read(path)]));
}

export async function entriesOf(client: Client, folder = "") {
  const entries = [];
  for await (const entry of client.tree.list({ folder })) {
    entries.push(...(entry.kind === "folder" ? await entriesOf(client, entry.path) : [entry]));
  }
  return entries;
}

/** All that the workspace holds below a folder, as `Folder.texts` gives it. */
export async function textsOf(client: Client, folder = "") {
  const textOf = async ({ kind, collection, id, path }) =>
    kind === "item"
      ? (await client[collection].get(id)).body
      : new Response((await client.files.get(path)).body).text();
  const entries = await entriesOf(client, folder);
  const texts = entries.map(async (entry) => [entry.path.slice(folder && folder.length + 1), await textOf(entry)]);
  return Object.fromEntries(await Promise.all(texts));
}

/** A folder, and the real command to sync it with a folder of the server's. */
export function syncing(workspace: Workspace, server: Server, { to = "", name = to || "notes", env = {} } = {}) {
  const folder = new Folder(join(workspace.folder, name));
  const args = (flags: string[]) => ["sync", name, "--url", server.url, ...(to ? ["--to", to] : []), ...flags];
  const remote = (path: string) => (to ? `${to}/${path}` : path);
  return {
    folder,
    remote,
    sync: (...flags: string[]) => workspace.run(args(flags), env),
    start: (...flags: string[]) => workspace.launch(args(flags), env),
    async item(path: string, client = server.client) {
      const [{ id }] = (await client.documents.list({ path: remote(path) }).page()).items;
      return client.documents.get(id);
    },
  };
}

export const inStep = { code: 0, stderr: "" };

export const replacing = (from: string, to: string) => (item) => ({ body: item.body.replace(from, to) });

export const plan = "# Plan\n\nWe launch in May.\n\nThe budget is small.\n\nAnna leads the work.\n";
