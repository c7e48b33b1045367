import type { BaseContext } from "../context";

/** A body that is made as it is read. A failure breaks the connection, so that a part is never taken for the whole. */
export function streamOf({ services, connection }: BaseContext, what: string, chunks: AsyncIterator<Uint8Array>) {
  async function pull(stream: ReadableStreamDefaultController<Uint8Array>) {
    const { done, value } = await chunks.next().catch((error) => {
      services.log.error({ request_id: connection.requestId, error }, `${what} failed`);
      throw new Error(`The ${what} failed.`);
    });
    if (done) stream.close();
    else stream.enqueue(value);
  }
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}
