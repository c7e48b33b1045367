import { useEffect } from "react";

const appName = "Keepboth";

/** The next screen has this long to set its own, since the browser redraws its window for each title in between. */
const keptMilliseconds = 150;

let clearing: ReturnType<typeof setTimeout> | undefined;

export function usePageTitle(title?: string) {
  useEffect(() => {
    clearTimeout(clearing);
    document.title = title === undefined ? appName : `${title} · ${appName}`;
    return () => {
      clearTimeout(clearing);
      clearing = setTimeout(() => {
        document.title = appName;
      }, keptMilliseconds);
    };
  }, [title]);
}
