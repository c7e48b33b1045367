import type { Change, Item } from "@/lib/client";
import type { CollectionClient } from "@/lib/client/collection";
import type { Cursor } from "@/lib/contract/live";
import type { LiveOptions } from "@/lib/live/client/live-client";
import type { LiveText, TextChange } from "@/lib/live/text/text";
import type { SharedCopy } from "../session/shared-copy";
import { hasUnsavedWork, isBusy, type LiveState } from "../session/state";
import { Joining } from "./joining";
import { LiveSetting } from "./live-setting";
import type { Sitting } from "./sitting";
import { untilConfirmed } from "./until-confirmed";

export interface TogetherDependencies {
  api: CollectionClient;
  connect: Omit<LiveOptions, "editor">;
  /** Whether the person is typing, anywhere on the page. */
  isTyping: () => boolean;
}

const retryMilliseconds = 2000;
/** Failed tries of a socket that never worked, and of one that did, after which ordinary saving takes over. */
const mostFailures = { first: 4, later: 12 };

/** Decides when an editor is connected to a live item, and when its text is the live text. */
export class Together {
  private readonly setting: LiveSetting;
  private readonly joining: Joining;
  private sitting?: Sitting;
  private screens = 0;
  /** Nothing connects while the code loads, or until the setting has been read again. */
  private waitsFor?: "code" | "setting";
  private hasFailed = false;
  private isStepDue = false;
  private isProbing = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly copy: SharedCopy,
    private readonly dependencies: TogetherDependencies,
  ) {
    this.setting = new LiveSetting(dependencies.api, copy.getState().base.id);
    this.joining = new Joining(copy, dependencies.isTyping);
    copy.subscribe(() => this.stepSoon());
  }

  /** For as long as the item is on screen. Returns the function that ends that. */
  show() {
    this.screens++;
    // The first keys may come before the connection does.
    if (!hasUnsavedWork(this.copy.getState())) this.joining.want();
    this.readSetting();
    return () => {
      this.screens--;
      this.stepSoon();
    };
  }

  noteChange({ action, access }: Change) {
    if (access !== null || ["live-started", "live-ended", "restored"].includes(action)) this.readSetting();
  }

  readSetting() {
    clearTimeout(this.timer);
    if (this.isNeeded)
      void this.setting.read().then((answered) => answered !== undefined && this.heardSetting(answered));
  }

  retry() {
    this.sitting?.client.retry();
  }

  /** Starts or stops writing together, for everyone. */
  async setLive(live: boolean, { bringsEdits = false } = {}) {
    if (!live) await this.untilConfirmed().catch(() => {});
    await this.setting.change(live);
    if (bringsEdits) this.bringEdits();
    this.heardSetting(true);
    this.readSetting();
  }

  /** The person agrees to their unsaved text becoming part of the live text. */
  bringEdits() {
    this.joining.want({ byHand: true });
    this.stepSoon();
  }

  acceptMerge() {
    this.joining.accept();
  }

  /** For a copy that is about to be given a draft's text. */
  startAfresh({ bringsEdits }: { bringsEdits: boolean }) {
    this.disconnect();
    this.joining.isWanted = false;
    if (!bringsEdits) return;
    this.joining.want();
    this.waitsFor = "setting";
    this.readSetting();
  }

  type = (text: LiveText, change?: TextChange) => this.sitting?.type(text, change);

  unconfirmed = () => this.sitting?.unconfirmed();

  peers = () => (this.sitting?.isJoined ? this.sitting.client.peers() : []);

  moveCursor(cursor: Cursor | null) {
    if (this.sitting?.isJoined) this.sitting.client.moveCursor(cursor);
  }

  /** The version that holds the text on screen, or that unsaved text started from. */
  async checkpoint(): Promise<Item> {
    const { joined, base } = this.copy.getState();
    if (!joined) return base;
    await this.untilConfirmed();
    const item = await this.dependencies.api.checkpoint(base.id);
    this.copy.noteItem(item);
    return item;
  }

  private untilConfirmed() {
    return this.sitting?.isJoined ? untilConfirmed(this.copy, this.sitting.client) : Promise.resolve();
  }

  /** Off the screen, only typing that is on its way needs a connection. */
  private get isNeeded() {
    const { sending, dirty, settling } = this.copy.getState();
    return (
      this.screens > 0 || !!sending || (this.joining.isWanted && (dirty || !!settling || this.waitsFor === "setting"))
    );
  }

  private heardSetting(answered: boolean) {
    if (!answered) this.readSettingLater();
    else if (this.waitsFor === "setting") this.waitsFor = undefined;
    if (!this.setting.isLive && this.waitsFor !== "setting") this.joining.isWanted = this.hasFailed = false;
    this.stepSoon();
  }

  private readSettingLater() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.readSetting(), retryMilliseconds);
  }

  /** Never inside the copy's own update, whose listeners must hear its changes in order. */
  private stepSoon() {
    if (this.isStepDue) return;
    this.isStepDue = true;
    queueMicrotask(() => {
      this.isStepDue = false;
      this.step();
      const live = this.phase();
      const { live: shown, watching } = this.copy.getState();
      if (live !== shown) this.copy.noteLive({ live, watching: live && watching });
    });
  }

  private step() {
    const state = this.copy.getState();
    if (!this.setting.isLive || state.missing || !this.isNeeded) return this.disconnect();
    // A new connection waits until the server has stored all that it will of the last one's typing.
    if (!this.sitting) return void (this.waitsFor || state.settling || this.connect());
    const { status, failures, version, canEdit } = this.sitting.client;
    if (status === "together") this.hasFailed = false;
    if (state.joined) return void (failures >= mostFailures.later && this.fallBack(this.sitting));
    if (failures >= mostFailures.first && !this.hasFailed) this.fail();
    const isBehind = version < state.base.version || this.copy.backups.needsCheck(state.base, { version });
    if (status !== "together" || isBusy(state) || isBehind || this.joining.isUnderWay) return;
    if (!canEdit || !state.dirty) this.joining.isWanted = false;
    if (!state.dirty) this.sitting.join();
    else if (this.joining.isWanted) void this.joining.attempt(this.sitting).then(() => this.stepSoon());
  }

  private phase(): LiveState["live"] {
    const { joined, dirty, missing } = this.copy.getState();
    if (missing) return undefined;
    if (this.hasFailed) return "unreachable";
    if (this.joining.isWanted && dirty && (this.setting.isLive || this.waitsFor)) return "merging";
    if (!this.setting.isLive) return undefined;
    if (joined) return "ready";
    return dirty && this.sitting?.client.version ? "apart" : "connecting";
  }

  private async connect() {
    if (!hasUnsavedWork(this.copy.getState()) && !this.hasFailed) this.joining.want();
    this.waitsFor = "code";
    const code = await import("./sitting").catch(() => undefined);
    if (this.waitsFor !== "code") return;
    this.waitsFor = undefined;
    if (!code) return this.closed();
    const events = { wasApart: () => this.joining.want(), closed: () => this.closed() };
    this.sitting = new code.Sitting(this.copy, this.dependencies.connect, events);
    this.stepSoon();
  }

  private disconnect() {
    this.sitting?.close();
    this.sitting = undefined;
  }

  /** The server has ended the connection, or it could not begin. The setting tells whether to try again. */
  private closed() {
    const hadWorked = !!this.sitting?.client.version;
    this.sitting = undefined;
    this.waitsFor = "setting";
    this.joining.isWanted = false;
    if (hadWorked) this.readSetting();
    else {
      this.fail();
      this.readSettingLater();
    }
    this.stepSoon();
  }

  private fail() {
    this.hasFailed = true;
    this.joining.isWanted = false;
  }

  /** If requests get through where the socket does not, the typing must not wait for it for ever. */
  private async fallBack(sitting: Sitting) {
    if (this.isProbing) return;
    this.isProbing = true;
    const { failures } = sitting.client;
    const answered = await this.setting.read();
    this.isProbing = false;
    if (answered === undefined || this.sitting !== sitting) return;
    if (answered && sitting.client.failures >= failures) {
      this.disconnect();
      this.joining.want();
    }
    if (answered) this.heardSetting(true);
  }
}
