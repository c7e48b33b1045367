import type { ElementContent } from "hast";
import { escapeHtml } from "./page-shell";
import { eachElement, hasClass, textOf } from "./tree/nodes";

const longestDescription = 200;

function shortened(words: string): string {
  const characters = [...words.slice(0, 2 * longestDescription + 2)];
  if (characters.length <= longestDescription) return words;
  return `${characters
    .slice(0, longestDescription - 1)
    .join("")
    .replace(/ \S{0,20}$/, "")}…`;
}

/** The tags from which chat apps and search engines make a card: the title, the first paragraph and the first picture. */
export function linkPreview(title: string, nodes: ElementContent[]): string[] {
  let [description, picture] = ["", ""];
  eachElement(nodes, (node) => {
    const source = `${node.properties.src}`;
    // They show no SVG, which also passes over most badges.
    const isPicture = node.tagName === "img" && /^(?:https?:|\/)/i.test(source) && !/\.svg(?:$|[?#])/i.test(source);
    if (isPicture) picture ||= source.replace(/^\/\//, "https://");
    const isProse = node.tagName === "p" && !hasClass(node, "alert-title");
    if (isProse) description ||= shortened(textOf(node).replace(/\s+/g, " ").trim());
  });
  const tags = [
    ["name", "description", description],
    ["property", "og:type", "article"],
    ["property", "og:title", title],
    ["property", "og:description", description],
    ["property", "og:image", picture],
    ["name", "twitter:card", picture ? "summary_large_image" : "summary"],
  ];
  return tags.flatMap(([kind, name, value]) =>
    value ? `<meta ${kind}="${name}" content="${escapeHtml(value)}">` : [],
  );
}
