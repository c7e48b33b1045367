const returnPreference = /(?:^|,)\s*return\s*=\s*"?(\w+)"?\s*(?:[,;]|$)/i;

/** RFC 7240: `Prefer` is a list, and of a preference that is given twice the first counts. */
export const prefersMinimal = ({ headers }: Request) =>
  returnPreference.exec(headers.get("prefer") ?? "")?.[1]?.toLowerCase() === "minimal";
