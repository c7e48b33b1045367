import { ancestorsOf, isInside } from "@/lib/paths";
import { isPageName } from "@/lib/transfer/file-kinds";
import { behindLink, confined, whyUnholdable } from "./disk/confine";
import { readFile } from "./disk/read";
import type { Scan, Scanner } from "./disk/scanner";
import type { Place, Survey } from "./plan/actions";
import { explainAbsences } from "./remote/absences";
import type { RemoteListing } from "./remote/listing";
import type { Settings } from "./state";
import { type Context, choiceFor, isKeptByName, localPathOf, remotePathOf } from "./steps/context";
import { findLostCreations } from "./steps/lost-creations";
import { readPage } from "./text/encoding";
import { type LocalFile, likenessOf, type Remote } from "./types";

/** A folder with what is remembered of both sides from one look to the next. */
export interface Session extends Context {
  scanner: Scanner;
  listing: RemoteListing;
}

const unusableAt = ({ unusable }: Scan, path: string) => [...ancestorsOf(path), path].find((one) => unusable.has(one));

function placeOf(settings: Settings, scan: Scan, remote: Remote): Place {
  if (remote.isPrivate && !settings.withPrivate) return { why: "private", isPrivate: true };
  if (!isInside(remote.path, settings.folder)) return { why: `moved to ${remote.path}` };
  const path = localPathOf(settings, remote.path);
  if (scan.files.has(path)) return { path };
  const problem = whyUnholdable(path);
  const barrier = unusableAt(scan, path);
  if (!problem && scan.rules.leavesOut(barrier ?? path))
    return { why: `moved to ${remote.path}, which is hidden or ignored` };
  return { path, problem: problem ?? (barrier && behindLink) };
}

function localText({ root, settings }: Context, { path }: LocalFile) {
  try {
    const file = isPageName(path) ? readFile(confined(root, path)) : undefined;
    return file && readPage(file.bytes, settings.encoding).text;
  } catch {
    // The step that sends it reports why.
    return undefined;
  }
}

/** Looks at both sides. */
export async function takeSurvey(session: Session): Promise<{ survey: Survey; scan: Scan }> {
  const { client, state, settings } = session;
  const remotes = await session.listing.refresh();
  await findLostCreations(session, remotes);
  const pairs = [...state.pairs.values()];
  const absences = await explainAbsences(client, settings, pairs, remotes);
  const scan = session.scanner.scan();
  const survey: Survey = {
    pairs,
    files: scan.files,
    remotes,
    absences,
    isUnseen: (path) => unusableAt(scan, path) !== undefined || scan.rules.leavesOut(path),
    placeOf: (remote) => placeOf(settings, scan, remote),
    remotePathOf: (path) => remotePathOf(session, path),
    isKept: (path, { byName }) => (byName ? isKeptByName(session, path) : choiceFor(session, path) === "mine"),
    trashedWith: (file) => state.records.get("trashed", likenessOf(file)),
    texts: { synced: state.textOf, local: (file) => localText(session, file) },
  };
  return { survey, scan };
}
