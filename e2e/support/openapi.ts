import { expect } from "@playwright/test";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { openApiDocument } from "../../lib/openapi/document";

/** The description lets answers gain fields. Here a field that it does not name is an error. */
const closeObjects = (_key, value) => (value?.properties ? { additionalProperties: false, ...value } : value);
const document = JSON.parse(JSON.stringify(openApiDocument()), closeObjects);
const ajv = addFormats(new Ajv2020({ strict: false })).addSchema(document, "api");

// A fixed segment wins over a parameter, as it does in the router.
const templates = Object.keys(document.paths)
  .sort((a, b) => a.split("{").length - b.split("{").length)
  .map((template) => ({
    template,
    pattern: new RegExp(`^${template.replace("{path}", ".+").replace(/\{\w+\}/g, "[^/]+")}$`),
  }));

/** Every answer that a test gets from a described call must be one that the description allows. */
export function expectDescribed(method: string, url: string, { status, headers, body }) {
  const { template } = templates.find(({ pattern }) => pattern.test(url.split("?")[0])) ?? {};
  const operation = document.paths[template]?.[method.toLowerCase()];
  if (!operation) return;
  const fail = (why) => expect(why, `${method} ${template} answered ${status}, against /openapi.json`).toBeUndefined();
  const described = operation.responses[status];
  if (!described) fail("that status is not described");
  for (const [name, { required }] of Object.entries(described.headers)) {
    if (required && !headers[name.toLowerCase()]) fail(`${name} is missing`);
  }
  if (!described.content || described.content["*/*"]) return;
  const media = headers["content-type"].split(";")[0];
  if (!described.content[media]) fail(`${media} is not described`);
  if (!media.includes("json")) return;
  const keys = ["paths", template, method.toLowerCase(), "responses", `${status}`, "content", media, "schema"];
  const validate = ajv.getSchema(`api#/${keys.map((key) => encodeURIComponent(key.replaceAll("/", "~1"))).join("/")}`);
  if (!validate(body)) fail(JSON.stringify(validate.errors));
}
