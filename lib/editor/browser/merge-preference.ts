interface Owner {
  workspace: string;
  account: string;
}

const keyOf = ({ workspace, account }: Owner) => `keepboth:merges-without-asking:${workspace}/${account}`;

/** Whether this person wants a save that meets a newer version merged with no dialog, when nothing overlaps. */
export function mergesWithoutAsking(owner: Owner): boolean {
  try {
    return localStorage.getItem(keyOf(owner)) === "true";
  } catch {
    return false;
  }
}

export function setMergesWithoutAsking(owner: Owner, wanted: boolean) {
  try {
    localStorage.setItem(keyOf(owner), String(wanted));
  } catch {
    // Storage is blocked or full: the dialog goes on asking.
  }
}
