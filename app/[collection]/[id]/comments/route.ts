import { addComment, listComments } from "@/lib/http/handlers/comments";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(listComments, addComment);
