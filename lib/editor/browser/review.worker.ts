import type { Sides, Text } from "@/lib/merge";
import { review } from "../conflicts/review";

addEventListener("message", ({ data, ports: [reply] }: MessageEvent<Sides<Text>>) => reply?.postMessage(review(data)));
