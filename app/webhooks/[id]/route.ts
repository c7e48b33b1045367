import { changeWebhook, getWebhook, removeWebhook } from "@/lib/http/handlers/webhooks";
import { route } from "@/lib/http/route";

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = route(getWebhook, changeWebhook, removeWebhook);
