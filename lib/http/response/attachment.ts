import contentDisposition from "content-disposition";

/** The plain name is for clients that read only that one, and holds nothing that a shell or a disk would mind. */
export const attachment = (name: string) => ({
  "content-disposition": contentDisposition(name, { fallback: name.replace(/[^\w ().-]/gu, "_") }),
});
