import { createClient } from "@/lib/client";

/** Account calls for whoever holds the cookie, or nobody. The workspace's own client is tied to one account. */
export const accountsApi = createClient({ resends: 0 }).accounts;

/** The sign-in page, which then comes back here. */
export const signInPath = () =>
  location.pathname === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`;
