import type { Element, ElementContent } from "hast";
import { anchorId, hashOf, percentDecoded, wikiAnchorId } from "../anchors";
import type { Range } from "../offsets";
import { unescapeAll } from "../syntax/dialect";
import { eachElement, type Link } from "./nodes";

const addressProperty: Record<string, string> = { a: "href", img: "src", source: "srcSet" };

const safeLink = /^(?:(?:https?|ftp|mailto|tel|sms|ircs?|xmpp):|\/\/)/i;
const safePicture = /^(?:https?:|\/\/|data:image\/(?:avif|gif|jpeg|png|webp)[;,])/i;
const external = /^(?:[a-z][a-z\d+.-]*:|[/\\]{2})/i;

/** The part of an address's spelling before its query or fragment, if it does spell `target`. */
function rangeOfTarget(source: string, range: Range | undefined, { target, syntax }: Link): Range | undefined {
  const written = range ? source.slice(...range) : "";
  if (syntax === "wiki") return written === target ? range : undefined;
  const path = written.slice(0, written.search(/\\?\?|\\?(?<!&)#|$/));
  return range && percentDecoded(unescapeAll(path)) === target ? [range[0], range[0] + path.length] : undefined;
}

/** Leaves a safe address that is outside the workspace or in this page, and takes any other away. */
function judgeAddress(node: Element, property: string): Link | undefined {
  const embed = node.tagName !== "a";
  // Browsers skip these characters, so `java\tscript:` would run.
  const written = `${node.properties[property]}`.replace(/^[\0- ]+|[\t\n\r]/g, "").trimEnd();
  const address = property === "srcSet" ? written.replace(/,?\s.*/s, "") : written;
  node.properties[property] = undefined;
  if (external.test(address)) {
    if ((embed ? safePicture : safeLink).test(address)) node.properties[property] = address;
    return undefined;
  }
  const [, path = "", hash = ""] = /^([^?#]*)[^#]*#?(.*)/s.exec(address) ?? [];
  const fragment = percentDecoded(hash);
  if (path) return { syntax: "url", target: percentDecoded(path), fragment, embed, range: node.facts?.range };
  if (!embed && address.includes("#")) node.properties.href = hashOf(anchorId(fragment)) || "#";
  return undefined;
}

/** Finds the links into the workspace, each of which is then its element's `facts.link`. */
export function findLinks(nodes: ElementContent[], source: string): Link[] {
  const links: Link[] = [];
  eachElement(nodes, (node) => {
    const property = addressProperty[node.tagName];
    if (!property) return;
    const link = node.properties[property] === undefined ? node.facts?.link : judgeAddress(node, property);
    if (link?.target) {
      link.range = rangeOfTarget(source, link.range, link);
      links.push(link);
    } else if (link) node.properties.href = hashOf(wikiAnchorId(link.fragment));
    node.facts = { start: node.facts?.start, link: link?.target ? link : undefined };
  });
  return links;
}
