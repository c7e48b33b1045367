import type { z } from "zod";
import { accountEndpoints } from "./accounts";
import { commentEndpoints } from "./comments";
import { fileEndpoints } from "./files";
import { inboxEndpoints } from "./inbox";
import { itemEndpoints } from "./items";
import { linkEndpoints } from "./links";
import { liveEndpoints } from "./live";
import { partEndpoints } from "./parts";
import { pinEndpoints } from "./pins";
import { presenceEndpoints } from "./presence";
import { publishingEndpoints } from "./publishing";
import { sharingEndpoints } from "./sharing";
import { suggestionEndpoints } from "./suggestions";
import { treeEndpoints } from "./tree";
import { webhookEndpoints } from "./webhooks";
import { workspaceEndpoints } from "./workspace";

type Api = typeof itemEndpoints &
  typeof partEndpoints &
  typeof commentEndpoints &
  typeof suggestionEndpoints &
  typeof inboxEndpoints &
  typeof treeEndpoints &
  typeof linkEndpoints &
  typeof sharingEndpoints &
  typeof presenceEndpoints &
  typeof liveEndpoints &
  typeof pinEndpoints &
  typeof publishingEndpoints &
  typeof fileEndpoints &
  typeof workspaceEndpoints &
  typeof webhookEndpoints &
  typeof accountEndpoints;

/** The whole API. */
export const endpoints: Api = {
  ...itemEndpoints,
  ...partEndpoints,
  ...commentEndpoints,
  ...suggestionEndpoints,
  ...inboxEndpoints,
  ...treeEndpoints,
  ...linkEndpoints,
  ...sharingEndpoints,
  ...presenceEndpoints,
  ...liveEndpoints,
  ...pinEndpoints,
  ...publishingEndpoints,
  ...fileEndpoints,
  ...workspaceEndpoints,
  ...webhookEndpoints,
  ...accountEndpoints,
};

/** Such as `GET /{collection}/{id}`. */
export type Call = keyof Api;

export type EndpointOf<Name extends Call> = Api[Name];

/** What one of a call's schemas holds, or undefined if it has none. */
export type Part<Name extends Call, Key extends "params" | "query" | "body" | "answer"> =
  Api[Name] extends Record<Key, infer Schema extends z.ZodType> ? z.output<Schema> : undefined;
