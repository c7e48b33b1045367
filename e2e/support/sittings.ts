import { setLive, Typist } from "./typist";

export const notes = "# Notes\n\nAgenda\n\n# Log\n\n- started\n";

/** A live document, with Ada and Bo in it and a token of Ada's called CI. */
export async function liveNotes({ url, api, invite }) {
  const [ada, bo] = [await invite("Ada"), await invite("Bo")];
  const program = api.withToken((await ada.newToken({ name: "CI" })).token);
  const { id, path } = await ada.session.create("documents", { title: "Notes", body: notes });
  await setLive(ada.session, path);
  const join = async ({ cookie }) => Typist.join(url, path, { cookie, origin: url });
  const typists = { Ada: await join(ada), Bo: await join(bo) };
  return {
    id,
    path,
    ada,
    program,
    /** Makes one version of the sitting. */
    async type(name: keyof typeof typists, text: string) {
      await typists[name].type(text, { after: "Agenda" }).isStored();
      return (await ada.session.post(`${path}/live/checkpoint`)).body;
    },
    append: (text: string, message?: string) =>
      program.post(`${path}/edits`, { edits: [{ op: "append", text }], message }),
  };
}
