import { isModifiedClick } from "@/app/_ui/modified-click";

function leavesScreen(event: MouseEvent) {
  const { target } = event;
  const link = target instanceof Element && target.closest<HTMLAnchorElement>("a[href]:not([download], [target])");
  return !!link && link.pathname !== location.pathname && !isModifiedClick(event);
}

/**
 * Does `work`, and tells whether the person is still on this screen, so that a slow answer takes nobody away from where
 * they went meanwhile. A link counts from its click, since the address changes only once Next has fetched the page.
 */
export async function watchStaying<Result>(work: () => Promise<Result>) {
  const { pathname } = location;
  let hasFollowedLink = false;
  const noteLink = (event: MouseEvent) => {
    hasFollowedLink ||= leavesScreen(event);
  };
  addEventListener("click", noteLink, { capture: true });
  try {
    const result = await work();
    return { result, hasStayed: !hasFollowedLink && location.pathname === pathname };
  } finally {
    removeEventListener("click", noteLink, { capture: true });
  }
}
