import { expect, test } from "vitest";
import { mayConnect, parseAllowedHost } from "./addresses";

// Only the predicate: nothing here opens a socket or resolves a name.

const refused = `0.0.0.0 127.0.0.1 127.9.9.9 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1
  192.0.0.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1
  ::ffff:127.0.0.1 ::ffff:a00:1 ::a00:1 64:ff9b::a00:1 2002:a00:1:: 2001::1`.split(/\s+/);

test.each(refused)("%s is refused", (address) => {
  expect(mayConnect("name", address, [])).toBe(false);
});

test.each(["11.0.0.1", "172.32.0.1", "::ffff:11.0.0.1", "2600::1"])("%s is public", (address) => {
  expect(mayConnect("name", address, [])).toBe(true);
});

test("the operator's list opens what it names, and no more", () => {
  const allowed = ["10.0.0.0/8", "::1", "Chat.internal"].map(parseAllowedHost);
  const addresses = ["10.1.2.3", "::ffff:10.1.2.3", "::1", "127.0.0.1", "192.168.1.1"];
  expect(addresses.filter((address) => mayConnect("name", address, allowed))).toEqual(addresses.slice(0, 3));
  expect(mayConnect("chat.internal", "192.168.1.1", allowed)).toBe(true);
  expect(mayConnect("my.chat.internal", "192.168.1.1", allowed)).toBe(false);
});

test.each(["*", "10.0.0.1:80", "[::1]:80", "chat:80", "http://chat", "10.0.0"])("%s cannot be listed", (entry) => {
  expect(parseAllowedHost(entry)).toBeUndefined();
});
