import type { ComponentProps } from "react";

export const Progress = (props: ComponentProps<"progress">) => (
  <progress
    className="block h-1.5 w-full appearance-none overflow-hidden rounded-full bg-hover [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-hover [&::-webkit-progress-value]:bg-accent"
    {...props}
  />
);
