import type { Text } from "@/lib/merge";
import { compare } from "./rows";

addEventListener("message", ({ data }: MessageEvent<[Text, Text]>) => postMessage(compare(...data)));
