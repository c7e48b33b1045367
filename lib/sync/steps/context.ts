import { ApiError, type Client } from "@/lib/client";
import { isTransient } from "@/lib/client/errors";
import type { Authorship } from "@/lib/contract/fields";
import { isInside, joinPath, pathKey, pathProblem } from "@/lib/paths";
import { Unreadable } from "@/lib/transfer/unreadable";
import { confined } from "../disk/confine";
import { readFile } from "../disk/read";
import type { DiskWriter } from "../disk/writer";
import type { Sender } from "../remote/sender";
import type { Settings, State } from "../state";
import type { Lull } from "../suggesting/lull";
import { type Choice, type Done, Overtaken, type Problem } from "../types";

/** One folder that is being synced. */
export interface Context {
  /** Its real path. */
  root: string;
  settings: Settings;
  state: State;
  /** For reading. */
  client: Client;
  /** As the workspace records this program's suggestions. */
  author: Pick<Authorship, "user_id" | "token_name">;
  sender: Sender;
  writer: DiskWriter;
  isDryRun: boolean;
  choices: Choice[];
  /** Set while watching. */
  lull?: Lull;
}

/** What a step did, or why it needs a person. Nothing, if there is nothing to tell. */
export type Outcome = Done | Problem | undefined;

export const remotePathOf = ({ settings }: Context, path: string) => joinPath(settings.folder, path);

/** The part of a path that is below the workspace's folder. */
export const localPathOf = ({ folder }: Settings, path: string) =>
  folder === "" ? path : path.split("/").slice(folder.split("/").length).join("/");

export function requireValidPath(remotePath: string) {
  const problem = pathProblem(remotePath);
  if (problem) throw new Unreadable(`Keepboth cannot hold its name. ${problem} Rename it.`);
}

/** Whether a write that failed so was certainly not made. */
export const wasRefused = (error: unknown) => error instanceof ApiError && error.status < 500 && !isTransient(error);

/** The choice that names the file most closely. */
export const choiceFor = ({ choices }: Context, path: string) =>
  choices
    .filter((choice) => pathKey(choice.path) === pathKey(path) || isInside(path, choice.path))
    .sort((a, b) => b.path.length - a.path.length)[0]?.keep;

export const isKeptByName = ({ choices }: Context, path: string) =>
  choices.some((choice) => choice.keep === "mine" && pathKey(choice.path) === pathKey(path));

/** The file as the plan saw it. One that has changed since may be another file by now. */
export function readPlanned({ root }: Context, { path, hash }: { path: string; hash: string }) {
  const file = readFile(confined(root, path));
  if (file?.hash !== hash) throw new Overtaken();
  return file;
}
