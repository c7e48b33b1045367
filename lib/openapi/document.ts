import manifest from "@/package.json" with { type: "json" };
import { accountOperations } from "./account-operations";
import { itemOperations, publishingOperations } from "./item-operations";
import { type DescribedOperation, describeOperation } from "./operation";
import { componentSchemas } from "./schemas";
import { workspaceOperations } from "./workspace-operations";

const groups = [
  {
    name: "Documents",
    description: "A team's working pages, guarded by `If-Match`.",
    operations: itemOperations("documents"),
  },
  {
    name: "Articles",
    description: "Pieces for publishing, guarded by a `version` field.",
    operations: itemOperations("articles"),
  },
  {
    name: "Publishing",
    description: "One version of an article, pinned at a public page.",
    operations: publishingOperations,
  },
  {
    name: "Workspace",
    description: "Calls across both collections, and the server itself.",
    operations: workspaceOperations,
  },
  { name: "Accounts", description: "Sessions, people, single-use links and tokens.", operations: accountOperations },
];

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
  const paths: Record<string, Record<string, DescribedOperation>> = {};
  for (const { name, operations } of groups) {
    for (const operation of operations) {
      const [method = "", path = ""] = operation.call.split(" ");
      paths[path] = { ...paths[path], [method.toLowerCase()]: describeOperation(operation, name) };
    }
  }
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
    tags: groups.map(({ name, description }) => ({ name, description })),
    paths,
    components: { schemas: componentSchemas(), securitySchemes },
  };
}
