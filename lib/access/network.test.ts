import { expect, test } from "vitest";
import { clientAddress, isLoopback, parseRange } from "./network";

test("loopback is known by any spelling, and look-alikes are not", () => {
  expect(
    ["LOCALHOST:80", "127.9.9.9", "[::1]:3000", '"[::1]"', "::ffff:127.0.0.1"].filter((host) => !isLoopback(host)),
  ).toEqual([]);
  expect(["", "0.0.0.0", "::", "127.0.0.1.example.com", "localhost@example.com", "unknown"].filter(isLoopback)).toEqual(
    [],
  );
});

test.each([
  ["an untrusted peer's header is ignored", "198.51.100.1", "203.0.113.7", "198.51.100.1"],
  ["a trusted proxy names the client", "::ffff:10.0.0.1", "203.0.113.7", "203.0.113.7"],
  ["what the client itself put in front is ignored", "10.0.0.1", "192.0.2.1, 203.0.113.7, 10.0.0.2", "203.0.113.7"],
  ["an IPv6 client counts as its /64", "10.0.0.1", "2001:db8::1234", "2001:db8::"],
  ["nonsense is one shared address", "10.0.0.1", "nonsense", "unknown"],
])("%s", (_, peer, forwarded, client) => {
  expect(clientAddress(peer, new Headers({ "x-forwarded-for": forwarded }), [parseRange("10.0.0.0/8")])).toBe(client);
});
