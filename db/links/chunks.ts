/** Few enough for the parameters of one statement, on both databases. */
const chunkLength = 1000;

/** Runs a query for a long list in parts, and joins the rows. */
export async function inChunks<Value, Row>(values: Value[], run: (chunk: Value[]) => Promise<Row[]>): Promise<Row[]> {
  const chunks: Row[][] = [];
  for (let at = 0; at < values.length; at += chunkLength) chunks.push(await run(values.slice(at, at + chunkLength)));
  return chunks.flat();
}
