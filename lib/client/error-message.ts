/** What to tell a person about anything that was thrown. */
export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
