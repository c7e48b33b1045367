import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { api, javascript } = require("@mdn/browser-compat-data");

/** Such as "safari 16.4": the oldest browsers that this version of Next.js builds for. */
const targets: string[] = require("next/dist/shared/lib/modern-browserslist-target");

const polyfilledByNext = ["URL.canParse_static"];

const supports = (statements, version: string) =>
  [statements].flat().some(({ version_added, version_removed, prefix, flags, alternative_name }) => {
    const since = Number.parseFloat(String(version_added).replace("≤", ""));
    return (
      since <= Number(version) &&
      !(Number(version_removed) <= Number(version)) &&
      !(prefix || flags || alternative_name)
    );
  });

const lacking = ({ __compat }) =>
  targets.filter((target) => {
    const [browser, version] = target.split(" ");
    return __compat && !supports(__compat.support[browser], version);
  });

function* entriesOf(group, prefix = "") {
  for (const [key, feature] of Object.entries(group)) {
    const name = prefix + key;
    if (key === "__compat" || polyfilledByNext.includes(name)) continue;
    if (lacking(feature).length > 0) yield [name, lacking(feature)];
    if (prefix === "" || prefix === "Intl.") yield* entriesOf(feature, `${name}.`);
  }
}

/** By MDN's data, each global or member, such as "URLSearchParams.size" or "URL.parse_static", with the targets that lack it. */
export const tooNew = new Map<string, string[]>([...entriesOf(api), ...entriesOf(javascript.builtins)]);
