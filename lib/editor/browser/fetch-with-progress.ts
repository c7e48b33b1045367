const headersOf = (request: XMLHttpRequest) =>
  [...request.getAllResponseHeaders().matchAll(/^(.+?): (.*)$/gm)].map(([, ...pair]) => pair as [string, string]);

/** `fetch` cannot tell how much of a body it has sent. `onProgress` hears the part, from 0 to 1. */
export const fetchWithProgress =
  (onProgress: (part: number) => void): typeof fetch =>
  (url, init = {}) => {
    const { method = "GET", headers, body, signal } = init;
    if (!(body instanceof Blob)) return fetch(url, init);
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const request = new XMLHttpRequest();
      request.open(method, String(url));
      for (const [name, value] of new Headers(headers)) request.setRequestHeader(name, value);
      request.upload.onprogress = ({ loaded }) => onProgress(loaded / Math.max(1, body.size));
      request.onloadend = () => {
        const { status, responseText } = request;
        if (status === 0) reject(new TypeError("The upload broke off."));
        else resolve(new Response(responseText || null, { status, headers: headersOf(request) }));
      };
      signal?.addEventListener("abort", () => request.abort());
      request.send(body);
    });
  };
