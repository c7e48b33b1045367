import { mergeItem } from "@/lib/http/handlers/merging";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(mergeItem);
