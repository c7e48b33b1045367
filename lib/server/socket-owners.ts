import { readFile } from "node:fs/promises";
import type { Socket } from "node:net";
import { endianness } from "node:os";
import ipaddr from "ipaddr.js";

/** The kernel's tables are not read in one piece, so a row can slip past while others come and go. */
const tries = 3;

/** An address and port as proc_net_tcp(5) prints them: 32-bit words in the machine's byte order. */
function printed(address: ipaddr.IPv4 | ipaddr.IPv6, port: number): string {
  const bytes = Buffer.from(address.toByteArray());
  const words = endianness() === "LE" ? bytes.swap32() : bytes;
  return `${words.toString("hex")}:${port.toString(16).padStart(4, "0")}`.toUpperCase();
}

/** How the other end of a connection appears in each table. Java, for one, reaches IPv4 from an IPv6 socket. */
function rowsOf({ remoteAddress, remotePort = 0, localAddress, localPort = 0 }: Socket) {
  if (!remoteAddress || !localAddress) return {};
  const [peer, own] = [ipaddr.process(remoteAddress), ipaddr.process(localAddress)];
  const asIPv6 = (address: typeof peer) => (address instanceof ipaddr.IPv4 ? address.toIPv4MappedAddress() : address);
  return {
    tcp: ` ${printed(peer, remotePort)} ${printed(own, localPort)} `,
    tcp6: ` ${printed(asIPv6(peer), remotePort)} ${printed(asIPv6(own), localPort)} `,
  };
}

function ownerIn(table: string, row: string | undefined): number | undefined {
  const at = row ? table.indexOf(row) : -1;
  if (at < 0) return undefined;
  const [uid, , inode] = table.slice(at, table.indexOf("\n", at)).trim().split(/ +/).slice(6);
  // A socket that its program has closed has no inode, and may show root as its owner.
  return Number(inode) > 0 ? Number(uid) : undefined;
}

/** Asks Linux which user owns the other end of a loopback connection. */
export class SocketOwners {
  private readonly readings = new Map<string, { running?: Promise<string>; next?: Promise<string> }>();

  /** Undefined when the kernel does not say. */
  async ownerOf(socket: Socket): Promise<number | undefined> {
    const rows = rowsOf(socket);
    for (let tried = 0; tried < tries && !socket.destroyed; tried++) {
      for (const table of ["tcp", "tcp6"] as const) {
        const owner = ownerIn(await this.read(table), rows[table]);
        if (owner !== undefined) return owner;
      }
    }
    return undefined;
  }

  /** Connections that arrive together share a reading, but never one that began before they asked. */
  private read(table: string): Promise<string> {
    const reading = this.readings.get(table) ?? {};
    this.readings.set(table, reading);
    reading.next ??= Promise.resolve(reading.running).then(() => {
      reading.next = undefined;
      reading.running = readFile(`/proc/net/${table}`, "latin1").catch(() => "");
      return reading.running;
    });
    return reading.next;
  }
}
