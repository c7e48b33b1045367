import type { Element, ElementContent } from "hast";
import { type Components, toJsxRuntime } from "hast-util-to-jsx-runtime";
import { type ComponentProps, memo, useMemo, useState } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import type { Resolve } from "@/lib/markdown/destinations";
import { asText } from "@/lib/markdown/render";
import { missingPicture, resolveLinks } from "@/lib/markdown/resolve-links";
import { nodesOf, type Section } from "@/lib/markdown/sections";
import { Drawing } from "./drawing";
import { PageLink } from "./page-link";
import { TaskBox } from "./task-box";

type Props<Tag extends "a" | "img" | "input" | "span"> = ComponentProps<Tag> & { node?: Element };

function Anchor({ node, ...link }: Props<"a">) {
  if (node?.facts?.leadsTo === "page") return <PageLink {...link} />;
  return <a {...link} {...(link.href && !link.href.startsWith("#") && { target: "_blank", rel: "noreferrer" })} />;
}

function Picture({ node: _, alt = "", ...picture }: Props<"img">) {
  const [failed, setFailed] = useState<unknown>();
  if (picture.src && failed !== picture.src) {
    // The app's base styles would override the attribute.
    const style = picture.width ? undefined : { height: Number(picture.height) || picture.height };
    // biome-ignore lint/performance/noImgElement: its size and host are the author's
    return <img alt={alt} {...picture} style={style} onError={() => setFailed(picture.src)} />;
  }
  return <Block node={missingPicture(alt || `${picture.src ?? "picture"}`.slice(0, 100), picture.id)} />;
}

const drawable =
  (Tag: "code" | "div" | "span") =>
  ({ node, ref: _, ...props }: Props<"span">) =>
    node?.facts?.draw ? <Drawing tag={Tag} node={node} {...props} /> : <Tag {...props} />;

const components: Partial<Components> = {
  a: Anchor,
  img: Picture,
  input: ({ node, ...box }: Props<"input">) => <TaskBox offset={node?.facts?.task ?? 0} {...box} />,
  code: drawable("code"),
  div: drawable("div"),
  span: drawable("span"),
};

/** Tells the reading view where the block starts in the source, so that the editor can open there. */
function withPlace(node: ElementContent): ElementContent {
  if (node.type !== "element" || node.facts?.start === undefined) return node;
  return { ...node, properties: { ...node.properties, dataFrom: node.facts.start } };
}

const Block = memo(({ node }: { node: ElementContent }) =>
  toJsxRuntime(withPlace(node), { Fragment, jsx, jsxs, components, passNode: true, tableCellAlignToStyle: false }),
);

export const Blocks = memo(({ nodes, resolve = asText }: { nodes: ElementContent[]; resolve?: Resolve }) =>
  // biome-ignore lint/suspicious/noArrayIndexKey: a block is its place in the text
  nodes.map((node, index) => <Block key={index} node={resolveLinks(node, resolve)} />),
);

export function SectionBlocks({ section, resolve }: { section: Section; resolve?: Resolve }) {
  return <Blocks nodes={useMemo(() => nodesOf(section), [section])} resolve={resolve} />;
}
