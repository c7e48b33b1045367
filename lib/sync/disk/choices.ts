import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Choice } from "../types";
import { hasCode } from "./read";
import { ownPaths } from "./state-folder";

// A watching sync holds the folder's lock, so a second command leaves its choices in a file for that one to take.

const patienceMilliseconds = 5000;

function remove(file: string): boolean {
  try {
    fs.unlinkSync(file);
    return true;
  } catch (error) {
    if (hasCode(error, "ENOENT")) return false;
    throw error;
  }
}

/** Whether a watching sync took them. */
export async function offerChoices(root: string, choices: Choice[]): Promise<boolean> {
  const file = join(root, ownPaths.choices, randomUUID());
  fs.writeFileSync(file, JSON.stringify(choices));
  fs.renameSync(file, `${file}.json`);
  const deadline = Date.now() + patienceMilliseconds;
  while (fs.existsSync(`${file}.json`) && Date.now() < deadline) await setTimeout(50);
  return !remove(`${file}.json`);
}

export function takeChoices(root: string): Choice[] {
  const folder = join(root, ownPaths.choices);
  const offers = fs.readdirSync(folder).filter((name) => name.endsWith(".json"));
  return offers.flatMap((name) => {
    const file = join(folder, name);
    const [text, { mtimeMs }] = [fs.readFileSync(file, "utf8"), fs.statSync(file)];
    // An older one was left by a command that was killed, and may be about another overlap.
    return remove(file) && Date.now() - mtimeMs < patienceMilliseconds ? JSON.parse(text) : [];
  });
}
