import { writeBatch } from "@/lib/http/handlers/batch";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(writeBatch);
