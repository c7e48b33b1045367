import contentDisposition from "content-disposition";

/** The plain name is for clients that read only that one, and holds nothing that a shell or a disk would mind. */
const disposition = (type: "attachment" | "inline") => (name: string) => ({
  "content-disposition": contentDisposition(name, { type, fallback: name.replace(/[^\w ().-]/gu, "_") }),
});

export const attachment = disposition("attachment");
export const inline = disposition("inline");
