/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  // `npm run typecheck` does this once; a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["better-auth", "kysely", "prom-client", "rate-limiter-flexible", "tinypool"],
};
