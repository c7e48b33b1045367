const percentEncoded = (text: string) =>
  encodeURIComponent(text).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** Content-Disposition for a download (RFC 6266), with a plain ASCII name for clients that read only that one. */
export const attachment = (name: string) => ({
  "content-disposition": `attachment; filename="${name.replace(/[^\w ().-]/gu, "_")}"; filename*=UTF-8''${percentEncoded(name)}`,
});
