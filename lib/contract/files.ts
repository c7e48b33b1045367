import { z } from "zod";

export const fileAction = z.enum(["created", "replaced", "moved", "deleted", "erased"]);
export type FileAction = z.infer<typeof fileAction>;
