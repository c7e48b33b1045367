import { type Collection, nounOf } from "@/lib/contract/collections";
import { endpoints } from "@/lib/contract/endpoints";
import { accountEndpoints } from "@/lib/contract/endpoints/accounts";
import { collectionsAt, type Endpoint, splitCall } from "@/lib/contract/endpoints/endpoint";
import { fileEndpoints } from "@/lib/contract/endpoints/files";
import { publishingEndpoints } from "@/lib/contract/endpoints/publishing";
import { webhookEndpoints } from "@/lib/contract/endpoints/webhooks";
import manifest from "@/package.json" with { type: "json" };
import { type DescribedOperation, describeOperation } from "./operation";
import { componentSchemas } from "./schemas";

const tags = {
  Documents: "A team's working pages, guarded by `If-Match`.",
  Articles: "Pieces for publishing, guarded by a `version` field.",
  Publishing: "One version of an article, pinned at a public page.",
  Files: "Pictures and other files, as raw bytes, guarded by their hash.",
  Workspace: "Calls across both collections, and the server itself.",
  Webhooks: "Addresses that hear of changes. For admins, with a session or a read-write token.",
  Accounts: "Sessions, people, single-use links and tokens.",
};

function tagOf(call: string, collection: Collection | undefined): keyof typeof tags {
  if (call in publishingEndpoints) return "Publishing";
  if (call in fileEndpoints) return "Files";
  if (call in webhookEndpoints) return "Webhooks";
  if (call in accountEndpoints) return "Accounts";
  if (!collection) return "Workspace";
  return collection === "documents" ? "Documents" : "Articles";
}

/** A call under `/{collection}` is described once for each. */
function describePaths() {
  const paths: Record<string, Record<string, DescribedOperation>> = {};
  for (const [call, endpoint] of Object.entries<Endpoint>(endpoints)) {
    const { method, path: template } = splitCall(call);
    for (const collection of collectionsAt(template)) {
      const path = template.replace("{collection}", collection ?? "");
      const noun = collection ? nounOf(collection).replace(/^./, (letter) => letter.toUpperCase()) : "";
      const id = endpoint.id.replace("{Noun}", noun);
      const operation = describeOperation(method, path, { ...endpoint, id }, tagOf(call, collection));
      paths[path] = { ...paths[path], [method.toLowerCase()]: operation };
    }
  }
  return paths;
}

const securitySchemes = {
  token: { type: "http", scheme: "bearer", description: "A personal API token. Local mode needs none." },
  session: {
    type: "apiKey",
    in: "cookie",
    name: "keepboth-WORKSPACE.session_token",
    description:
      "Set by signing in, under a name that differs for each workspace. Over HTTPS its name starts with `__Secure-`.",
  },
};

export function openApiDocument() {
  return {
    openapi: "3.1.0",
    info: {
      title: "Keepboth",
      version: manifest.version,
      description:
        "Every write names the version that it started from. A stale write is refused with 412 or 409, and the refusal carries the current item, so that you can merge and resend without another read. In team mode, send a token as `Authorization: Bearer TOKEN`.",
      license: { name: manifest.license, identifier: manifest.license },
    },
    servers: [{ url: "/" }],
    security: [{ token: [] }, { session: [] }],
    tags: Object.entries(tags).map(([name, description]) => ({ name, description })),
    paths: describePaths(),
    components: { schemas: componentSchemas(), securitySchemes },
  };
}
