/** Made by scripts/route-table.mjs while the server is bundled. */
declare module "keepboth:routes" {
  export const entries: import("./route-table").RouteEntry[];
}
