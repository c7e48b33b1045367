import { content } from "./0001-content";
import { collaboration } from "./0002-collaboration";
import { teams } from "./0003-teams";
import { search } from "./0004-search";
import { provenance } from "./0005-provenance";
import { merging } from "./0006-merging";
import { oneItemsTable } from "./0007-items";
import { changeLog } from "./0008-change-log";
import { files } from "./0009-files";
import { paths } from "./0010-paths";
import { links } from "./0011-links";
import { rankedSearch } from "./0012-search";
import { pins } from "./0013-pins";
import { pages } from "./0014-pages";
import { versionNotes } from "./0015-version-notes";
import { live } from "./0016-live";
import { webhooks } from "./0017-webhooks";
import { review } from "./0018-review";
import { anchors } from "./0019-anchors";
import { saves } from "./0020-saves";
import type { Upgrade } from "./rebuild";

export type Migration = (tx: Upgrade) => Promise<void>;

/** In order. A released migration never changes. */
export const migrations: Record<string, Migration> = {
  "0001-content": content,
  "0002-collaboration": collaboration,
  "0003-teams": teams,
  "0004-search": search,
  "0005-provenance": provenance,
  "0006-merging": merging,
  "0007-items": oneItemsTable,
  "0008-change-log": changeLog,
  "0009-files": files,
  "0010-paths": paths,
  "0011-links": links,
  "0012-search": rankedSearch,
  "0013-pins": pins,
  "0014-pages": pages,
  "0015-version-notes": versionNotes,
  "0016-live": live,
  "0017-webhooks": webhooks,
  "0018-review": review,
  "0019-anchors": anchors,
  "0020-saves": saves,
};
