import { hash } from "node:crypto";
import { type Need, pageScript } from "@/lib/markdown/page-needs";

/** For every answer. A page replaces the policy with one that lets it load what it needs. */
export function securityHeaders(publicUrl: string | undefined): Record<string, string> {
  return {
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    ...(publicUrl?.startsWith("https:") && { "strict-transport-security": "max-age=31536000" }),
  };
}

/** Markdown may show pictures from other sites, which must not learn the page's address. */
export function pageHeaders(...directives: string[]): Record<string, string> {
  const always = ["img-src 'self' data: https:", "base-uri 'none'", "form-action 'self'", "frame-ancestors 'none'"];
  return {
    "content-security-policy": [...directives, ...always].join("; "),
    "referrer-policy": "same-origin",
    "x-frame-options": "DENY",
    "cross-origin-opener-policy": "same-origin",
    "permissions-policy": "camera=(), microphone=(), geolocation=()",
  };
}

/** Not `'self'`, which would also trust whatever else this origin serves. */
const ownScript = `script-src 'sha256-${hash("sha256", pageScript, "base64")}' 'strict-dynamic'`;

/** For a page outside the app, which is allowed only what it needs. KaTeX and Mermaid write styles; an author cannot. */
export const plainPageHeaders = (needs: Need[] = []) =>
  pageHeaders(
    "default-src 'none'",
    needs.includes("diagrams") ? "style-src 'self' 'unsafe-inline'" : "style-src 'self'",
    ...(needs.includes("formulas") ? ["style-src-attr 'unsafe-inline'", "font-src 'self'"] : []),
    ...(needs.includes("script") ? [ownScript] : []),
  );
