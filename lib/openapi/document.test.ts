import { createConfig, lintFromString } from "@redocly/openapi-core";
import { expect, test } from "vitest";
import { openApiDocument } from "./document";

test("Redocly's recommended rules find no error", async () => {
  const config = await createConfig({ extends: ["recommended"] });
  const found = await lintFromString({ source: JSON.stringify(openApiDocument()), config });
  expect(found.map(({ severity, ruleId, location }) => `${severity} ${ruleId} ${location[0].pointer}`)).toEqual([
    // It truly has no 4xx answer.
    "warn operation-4xx-response #/paths/~1health/get/responses",
  ]);
});
