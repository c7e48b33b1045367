import ReactMarkdown, { type Components, defaultUrlTransform, type Options } from "react-markdown";
import remarkGfm from "remark-gfm";

// Two tildes strike through, as on a published page.
const plugins: Options["remarkPlugins"] = [[remarkGfm, { singleTilde: false }]];

/** An unsafe address, such as `javascript:`, leaves a link or image with none. */
const safeUrl = (url: string) => defaultUrlTransform(url) || undefined;

const components: Components = {
  a: ({ node: _, ...link }) => (
    <a {...link} {...(!link.href?.startsWith("#") && { target: "_blank", rel: "noreferrer" })} />
  ),
  table: ({ node: _, ...table }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, so the keyboard must reach it
    <div tabIndex={0} className="my-6 overflow-x-auto *:my-0">
      <table {...table} />
    </div>
  ),
  input: ({ checked }) => <input type="checkbox" disabled checked={checked} aria-label={checked ? "Done" : "To do"} />,
};

/** Put it in an element of class `prose`. Raw HTML is shown as text. */
export function Markdown({ text }: { text: string }) {
  return (
    <ReactMarkdown remarkPlugins={plugins} components={components} urlTransform={safeUrl}>
      {text}
    </ReactMarkdown>
  );
}
