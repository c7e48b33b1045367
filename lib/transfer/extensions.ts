export const textExtensions = [".md", ".markdown", ".mdown", ".mkd", ".txt"];
