import { blocksIn, type Spot, scrollToSpot, spotOf } from "./spot";

/** Looks for a place in the text, and gives the function that scrolls there. Nothing if it is not there, or not yet. */
export type Aim = () => (() => void) | undefined;

const top: Spot = { index: -1, digest: 0, offset: 0 };

/**
 * Holds a place on the screen while pictures load, diagrams are drawn and new versions arrive. The browser's own scroll
 * anchoring follows elements, but in a new version the same element may hold another block's text.
 */
export class ScrollKeeper {
  private blocks?: Element[];
  /** Where the address or the editor sent the person, until they scroll or click. */
  private aim?: Aim;
  private scrollToAim?: () => void;
  private spot = top;
  private heldAt = 0;

  constructor(
    private readonly scroller: HTMLElement,
    private readonly article: Element,
  ) {}

  /** Returns the function that stops it. */
  start() {
    const listening = new AbortController();
    const { scroller, article } = this;
    scroller.addEventListener("scroll", () => scroller.scrollTop !== this.heldAt && this.letGo(), listening);
    // On the window, to come before a link's own handler.
    const onClick = ({ target }: Event) => scroller.contains(target as Node) && this.letGo();
    addEventListener("click", onClick, { capture: true, signal: listening.signal });
    const resizing = new ResizeObserver(() => this.hold());
    resizing.observe(scroller.firstElementChild as Element);
    const changing = new MutationObserver(() => {
      this.blocks = this.scrollToAim = undefined;
    });
    changing.observe(article, { subtree: true, childList: true, characterData: true, attributeFilter: ["open"] });
    return () => {
      listening.abort();
      resizing.disconnect();
      changing.disconnect();
    };
  }

  get place(): Spot {
    return this.spot;
  }

  /** Goes where `aim` leads, and until or unless it does, to `spot`. */
  goTo(aim?: Aim, spot = top) {
    this.spot = spot;
    this.aim = aim;
    this.scrollToAim = undefined;
    this.hold();
  }

  private hold() {
    // On paper there is nothing to scroll, and the place is wanted again afterwards.
    if (matchMedia("print").matches) return;
    this.scrollToAim ??= this.aim?.();
    if (this.scrollToAim) {
      this.scrollToAim();
      this.noteSpot();
    } else scrollToSpot(this.scroller, this.shownBlocks(), this.spot);
    this.heldAt = this.scroller.scrollTop;
  }

  private letGo() {
    this.aim = this.scrollToAim = undefined;
    this.noteSpot();
  }

  private noteSpot() {
    this.spot = spotOf(this.scroller, this.shownBlocks());
    this.heldAt = this.scroller.scrollTop;
  }

  private shownBlocks() {
    this.blocks ??= blocksIn(this.article);
    return this.blocks;
  }
}
