/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  // The address in the banner. Next.js allows only `localhost` by itself.
  allowedDevOrigins: ["127.0.0.1"],
  // `npm run typecheck` does this once; a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // The server calls its own copies of the routes, so loading Next.js's at the start costs time and memory for nothing.
  experimental: { preloadEntriesOnStart: false },
  // Chrome asks for the icon again at each change of address.
  headers: async () => [{ source: "/icon.svg", headers: [{ key: "cache-control", value: "max-age=86400" }] }],
  serverExternalPackages: [
    "@modelcontextprotocol/server",
    "better-auth",
    "kysely",
    "prom-client",
    "rate-limiter-flexible",
    "tinypool",
  ],
};
