import { cookieOf } from "./http";
import { password, type Server } from "./workspace";

/** Makes a server's first account, and returns the admin with a way to add people, all through the API. */
export async function startTeam({ api }: Server) {
  async function member(answer) {
    if (!answer.body.user) throw new Error(`Could not make an account: ${answer.text}`);
    const session = api.with({ cookie: cookieOf(answer) });
    const newToken = async (fields = {}) => (await session.post("/tokens", { name: "Test", ...fields })).body;
    return { ...answer.body.user, password, session, newToken, cookie: cookieOf(answer) };
  }
  const admin = await member(await api.post("/people", { name: "Admin", email: "admin@example.com", password }));

  async function invite(name: string, role = "editor") {
    const email = `${name.toLowerCase().replaceAll(" ", ".")}@example.com`;
    const link = (await admin.session.post("/links", { purpose: "invitation", email, role })).body;
    return member(await api.post("/links/redeem", { secret: secretOf(link), name, password }));
  }
  return { admin, invite };
}

export const secretOf = ({ url }) => new URL(url).hash.slice(1);

/** Changes an item's sharing from whatever it is now. */
export async function share(api, path: string, sharing: object) {
  const answer = await api.put(`${path}/sharing`, sharing, {
    "if-match": (await api.get(`${path}/sharing`)).body.etag,
  });
  if (answer.status !== 200) throw new Error(`Could not share: ${answer.text}`);
  return answer.body;
}
