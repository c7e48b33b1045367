import type { ElementContent } from "hast";
import { element, hasClass, isElement } from "./nodes";

/** Gives code its copy button, and lets the keyboard scroll whatever may be wider than the page. */
export function addFrames(nodes: ElementContent[]) {
  nodes.forEach((node, index) => {
    if (!isElement(node)) return;
    addFrames(node.children);
    const { tagName, properties, facts } = node;
    if (tagName === "pre" || hasClass(node, "math-display")) properties.tabIndex = 0;
    if (tagName === "table") nodes[index] = element("div", { className: ["table"], tabIndex: 0 }, [node], facts);
    if (tagName !== "pre") return;
    const button = element("button", {
      type: "button",
      className: ["copy"],
      ariaLabel: "Copy code",
      title: "Copy code",
    });
    nodes[index] = element("div", { className: [facts?.draw ?? "code"] }, [node, button], facts);
    node.facts = undefined;
  });
}
