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

/** For a page with no script. */
export const plainPageHeaders = pageHeaders("default-src 'none'", "style-src 'self'");
