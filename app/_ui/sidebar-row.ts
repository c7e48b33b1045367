/** For every link and button in the sidebar: an icon, then a label. */
export const sidebarRowStyle =
  "-outline-offset-2 flex h-8 touch:h-11 w-full cursor-pointer items-center gap-2 rounded-md px-2 text-[13px] hover:bg-hover aria-[current=page]:bg-hover aria-[current=page]:font-medium [&>svg]:text-muted";
