import { redeemInvitation } from "@/lib/http/handlers/session";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(redeemInvitation);
