import { linksFollower } from "@/lib/links/follower";
import { anchorsFollower } from "@/lib/review/anchors/follower";
import { searchFollower } from "@/lib/search/follower";
import { webhooksFollower } from "@/lib/webhooks/follower";
import type { Follower } from "./follower";

export const followers: Follower[] = [searchFollower, linksFollower, webhooksFollower, anchorsFollower];
