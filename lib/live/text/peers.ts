import type { Cursor, Peer } from "@/lib/contract/live";
import type { TextChange } from "./text";
import { mapCursor } from "./transform";

/** Everyone's cursors in the confirmed text. All editors move them alike, so typing needs no message about them. */
export class Peers {
  private readonly byId = new Map<string, Peer>();

  reset(peers: Peer[]) {
    this.byId.clear();
    this.update(peers, []);
  }

  update(changed: Peer[], left: string[]) {
    for (const peer of changed) this.byId.set(peer.id, peer);
    for (const id of left) this.byId.delete(id);
  }

  follow(change: TextChange, by: string | null) {
    for (const peer of this.byId.values()) peer.cursor = mapCursor(peer.cursor, change, peer.id === by);
  }

  all = () => [...this.byId.values()];

  cursorOf = (id: string) => this.byId.get(id)?.cursor ?? null;

  place(id: string, cursor: Cursor | null) {
    const peer = this.byId.get(id);
    if (peer) peer.cursor = cursor;
  }

  others(you: string, ahead: TextChange): Peer[] {
    const others = this.all().filter(({ id }) => id !== you);
    return others.map((peer) => ({ ...peer, cursor: mapCursor(peer.cursor, ahead, false) }));
  }
}
