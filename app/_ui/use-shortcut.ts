import { useEffect, useEffectEvent } from "react";

export const isApple = () => /Mac|iPhone|iPad/.test(navigator.platform);

/** With a non-Latin layout, the key's place stands for its letter. */
export const isLetter = ({ key, code }: KeyboardEvent, letter: string) =>
  /^[a-z]$/i.test(key) ? key.toLowerCase() === letter : code === `Key${letter.toUpperCase()}`;

/** Runs `act` on Ctrl or Cmd with a letter, wherever the focus is. */
export function useShortcut(letter: string, act: (event: KeyboardEvent) => void) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || !isLetter(event, letter)) return;
    act(event);
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
