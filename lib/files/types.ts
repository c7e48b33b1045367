import mime from "mime";

/** A file's media type follows from its name alone. What an uploader claims is never used. */
export const typeOf = (path: string) => (path.includes(".") && mime.getType(path)) || "application/octet-stream";
