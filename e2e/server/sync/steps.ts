import fs from "node:fs";
import { RecordStore } from "../../../db/sqlite/record-store";
import { createClient } from "../../../lib/client";
import { openFolder } from "../../../lib/sync/open";
import { Pass } from "../../../lib/sync/pass";

export class Killed extends Error {}

const diskWrites = ["writeFileSync", "renameSync", "linkSync", "rmSync", "rmdirSync", "mkdirSync", "chmodSync"];

/**
 * Runs the real sync in this process, and calls `onStep` before each write to the disk or the state, and on both sides
 * of each write to the server. Once that throws Killed, nothing more is written, as after SIGKILL.
 */
export async function syncInSteps(url: string, root: string, options, onStep = (_name: string) => {}, onSend?) {
  let [isDead, isInside] = [false, false];
  function step(name: string) {
    if (isDead) throw new Killed();
    if (isInside) return;
    isInside = true;
    try {
      onStep(name);
    } catch (error) {
      isDead = true;
      throw error;
    } finally {
      isInside = false;
    }
  }
  const targets = [...diskWrites.map((name) => [fs, name]), [fs.promises, "writeFile"], [RecordStore.prototype, "set"]];
  const originals = targets.map(([owner, name]) => owner[name]);
  async function steppingFetch(address, init) {
    const isWrite = !["GET", "HEAD"].includes(init.method);
    if (isWrite) await onSend?.();
    if (isWrite || isDead) step("request");
    const response = await fetch(address, init);
    if (isWrite) step("answer");
    return response;
  }
  const session = await openFolder(createClient({ url, resends: 0, fetch: steppingFetch }), root, options);
  for (const [index, [owner, name]] of targets.entries()) {
    owner[name] = function (...args) {
      step(name);
      return originals[index].apply(this, args);
    };
  }
  try {
    return await new Pass(session, { allowDeletions: true, graceMilliseconds: 0 }).run();
  } catch (error) {
    if (isDead && (error instanceof Killed || error.cause instanceof Killed)) return undefined;
    throw error;
  } finally {
    for (const [index, [owner, name]] of targets.entries()) owner[name] = originals[index];
    session.state.records.close();
  }
}

export const killAt = (last: number) => {
  let steps = 0;
  return () => {
    if (steps++ === last) throw new Killed();
  };
};
