/** Lets a loop sleep until there is news. News that comes while the loop is at work ends its next sleep at once. */
export class Wakeup {
  private isPending = false;
  private endSleep: (() => void) | undefined;

  wake() {
    this.isPending = true;
    this.endSleep?.();
  }

  async sleep(milliseconds: number) {
    if (!this.isPending) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, milliseconds).unref();
        this.endSleep = () => resolve(void clearTimeout(timer));
      });
    }
    this.isPending = false;
    this.endSleep = undefined;
  }
}
