import { Loading } from "@/app/_ui/on-demand";

/** Not a dialog: one that is replaced at once would flash, and lose the way back for the focus. */
export const Opening = () => (
  <div className="fixed inset-x-0 top-1/3 z-50 mx-auto w-max rounded-xl border bg-raised shadow-float">
    <Loading />
  </div>
);
