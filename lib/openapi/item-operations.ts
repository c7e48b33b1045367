import { type Collection, nounOf } from "@/lib/contract/collections";
import { pageQuery } from "@/lib/contract/fields";
import { listQuery, mergeQuery } from "@/lib/contract/items";
import { limits } from "@/lib/contract/limits";
import type { Operation } from "./operation";
import type { SchemaName } from "./schemas";

type Traits = Partial<Operation>;
const keyed: Traits = { headers: ["Idempotency-Key"] };
const givesItem: Traits = { answer: "Item", sends: ["ETag"] };
const guarded: Traits = { ...keyed, ifMatch: "required", problems: { "precondition-failed": ["StaleProblem"] } };
const conditional = (refusal: SchemaName): Traits => ({
  headers: ["If-None-Match"],
  ifMatch: "optional",
  problems: { "precondition-failed": [refusal] },
});
const keptWhenLeftOut = "A field that is left out keeps its value.";

const saves: Record<Collection, Operation[]> = {
  documents: (["PUT", "PATCH"] as const).map((method) => ({
    id: `${method.toLowerCase()}Document`,
    call: `${method} /documents/{id}`,
    summary: method === "PUT" ? "Save" : "Save, as PUT does",
    description: keptWhenLeftOut,
    body: "SaveRequest",
    ...guarded,
    ...givesItem,
  })),
  articles: [
    {
      id: "patchArticle",
      call: "PATCH /articles/{id}",
      summary: "Save",
      description: `\`version\` is the version that you read. ${keptWhenLeftOut}`,
      body: "ArticleSaveRequest",
      ifMatch: "optional",
      problems: { conflict: ["StaleProblem"], "precondition-failed": ["StaleProblem"] },
      ...keyed,
      ...givesItem,
    },
  ],
};

export const publishingOperations: Operation[] = [
  {
    id: "listPublicPages",
    call: "GET /publications",
    summary: "List the public pages",
    description: "Those of the articles that you may read. An admin sees them all, and may withdraw any.",
    query: pageQuery,
    answer: "PublicPages",
  },
  {
    id: "getPublication",
    call: "GET /articles/{id}/publication",
    summary: "See which version is public",
    ...conditional("PublicationProblem"),
    answer: "Publication",
    sends: ["ETag"],
  },
  {
    id: "publishArticle",
    call: "PUT /articles/{id}/publication",
    summary: "Publish the current version",
    description:
      "`version` must be current, so that nobody publishes text they have not seen. `If-Match` takes the publication's own tag.",
    body: "PublishRequest",
    ifMatch: "optional",
    answer: "Publication",
    sends: ["ETag"],
    problems: { conflict: ["StaleProblem"], "precondition-failed": ["PublicationProblem"] },
    ...keyed,
  },
  {
    id: "withdrawArticle",
    call: "DELETE /articles/{id}/publication",
    summary: "Withdraw",
    description: "`If-Match` takes the publication's own tag.",
    ...guarded,
    answer: "Publication",
    sends: ["ETag"],
    problems: { "precondition-failed": ["PublicationProblem"] },
  },
  {
    id: "getPublicPage",
    call: "GET /p/{id}",
    summary: "Read the public page",
    caller: "anyone",
    headers: ["If-None-Match"],
    media: "text/html",
    sends: ["ETag"],
  },
];

export function itemOperations(collection: Collection): Operation[] {
  const Noun = nounOf(collection).replace(/^./, (letter) => letter.toUpperCase());
  const item = `/${collection}/{id}` as const;
  const read: Traits = { ...conditional("StaleProblem"), ...givesItem };
  return [
    {
      id: `list${Noun}s`,
      call: `GET /${collection}`,
      summary: "List, last changed first",
      query: listQuery,
      answer: "ItemPage",
    },
    {
      id: `create${Noun}`,
      call: `POST /${collection}`,
      summary: "Create",
      body: "CreateRequest",
      status: 201,
      answer: "Item",
      sends: ["ETag", "Location"],
      ...keyed,
    },
    { id: `get${Noun}`, call: `GET ${item}`, summary: "Read", ...read },
    { id: `head${Noun}`, call: `HEAD ${item}`, summary: "Read the tag alone", ...read },
    ...saves[collection],
    {
      id: `merge${Noun}`,
      call: `POST ${item}/merge`,
      summary: "Merge your text with what is current, and save",
      description:
        "`base_version` is the version that you edited. Overlaps give 409 with `conflicts`, and write nothing.",
      query: mergeQuery,
      body: "MergeRequest",
      problems: { conflict: ["StaleProblem"] },
      ...keyed,
      ...givesItem,
    },
    {
      id: `import${Noun}`,
      call: `POST ${item}/import`,
      summary: "Merge an exported file back",
      description:
        "A merge that remembers the file, so that its next round starts from this text and not from `base_version`. It makes a version only if the item changes. Overlaps give 409 with `conflicts` and `base`; a file that cannot be told from another copy gives a plain 409.",
      body: "ImportRequest",
      answer: "ImportAnswer",
      sends: ["ETag"],
      problems: { conflict: ["StaleProblem", "Problem"] },
      ...keyed,
    },
    {
      id: `trash${Noun}`,
      call: `DELETE ${item}`,
      summary: "Move to the trash",
      description: "This is a write, and the new ETag is the one that `restore` takes.",
      answer: "Deleted",
      sends: ["ETag"],
      ...guarded,
    },
    {
      id: `restore${Noun}`,
      call: `POST ${item}/restore`,
      summary: "Take out of the trash, or bring back an old text",
      description: "With `from_version`, that version's text is saved as a new one.",
      body: "RestoreRequest",
      bodyIsOptional: true,
      ...guarded,
      ...givesItem,
    },
    {
      id: `erase${Noun}`,
      call: `DELETE ${item}/forever`,
      summary: "Delete forever",
      description: "For admins, and the owner of a private item. An item that is not in the trash gives 409.",
      answer: "Deleted",
      ...guarded,
      problems: { ...guarded.problems, conflict: ["Problem"] },
    },
    {
      id: `list${Noun}Versions`,
      call: `GET ${item}/versions`,
      summary: "List versions, newest first",
      query: pageQuery,
      answer: "VersionPage",
    },
    { id: `get${Noun}Version`, call: `GET ${item}/versions/{version}`, summary: "Read one version", answer: "Version" },
    {
      id: `export${Noun}`,
      call: `GET ${item}/export`,
      summary: "Download as Markdown",
      media: "text/markdown",
      sends: ["Content-Disposition"],
    },
    {
      id: `get${Noun}Sharing`,
      call: `GET ${item}/sharing`,
      summary: "See who may read it",
      ...conditional("SharingProblem"),
      answer: "Sharing",
      sends: ["ETag"],
    },
    {
      id: `share${Noun}`,
      call: `PUT ${item}/sharing`,
      summary: "Change who may read it",
      description: "`If-Match` takes the sharing's own tag. `people` replaces the whole list.",
      body: "SharingRequest",
      answer: "Sharing",
      sends: ["ETag"],
      ...guarded,
      problems: { "precondition-failed": ["SharingProblem"] },
    },
    { id: `get${Noun}Presence`, call: `GET ${item}/presence`, summary: "See who has it open", answer: "Presence" },
    {
      id: `enter${Noun}`,
      call: `PUT ${item}/presence/{editor}`,
      summary: "Say that you have it open",
      description: `It lapses after ${limits.presenceSeconds} seconds unless you repeat it.`,
      body: "PresenceRequest",
      answer: "Presence",
    },
    {
      id: `leave${Noun}`,
      call: `DELETE ${item}/presence/{editor}`,
      summary: "Say that you have closed it",
      answer: "Presence",
    },
  ];
}
