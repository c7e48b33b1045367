/** Our own sentences, with what stands in backticks set as code. */
export const WithCode = ({ text = "" }: { text?: string }) =>
  [...text.matchAll(/`([^`]*)`|[^`]+/g)].map(({ 0: plain, 1: code, index }) =>
    code === undefined ? plain : <code key={index}>{code}</code>,
  );
