import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "../../lib/client";
import { sourcesOnDisk } from "../../lib/transfer/disk";
import { importFiles } from "../../lib/transfer/import";
import { writeFiles } from "../support/files";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";
import { startTeam } from "../support/team";

const body = "First paragraph.\n\nSecond paragraph.\n\nThird paragraph.\n";
const [line, other] = ["\nA line of my own.\n", "Opening words.\n\n"];

/** An exported item, and ways to save its file with another body and to import it. Each save is a minute later. */
async function exportedFrom(client, folder, fields = {}) {
  const { id } = await client.documents.create({ title: "Plan", body, ...fields });
  const exported = await client.documents.export(id);
  let clock = Date.now() / 1000 - 3600;
  function save(path, text, time = clock + 60) {
    clock = Math.max(clock, time);
    writeFiles(folder, { [path]: exported.replace(body, text) });
    utimesSync(join(folder, path), time, time);
  }
  async function importFile(path, by = client) {
    const [file] = (await importFiles(by, await sourcesOnDisk([join(folder, path)]))).files;
    return file.reason ?? [file.kind, file.note].filter(Boolean).join(": ");
  }
  return {
    id,
    save,
    importFile,
    round(path, text, by = client) {
      save(path, text);
      return importFile(path, by);
    },
    stored: async () => (await client.documents.get(id)).body,
    edit: (from, to) => client.documents.update(id, (item) => ({ body: item.body.replace(from, to) })),
  };
}

const clientAt = async ({ url }, person) => createClient({ url, token: (await person.newToken()).token });

const ambiguous = expect.stringMatching(/nothing was written/);

test("every round of one file applies, among other people's edits", async ({ client, workspace }) => {
  const { round, stored, edit } = await exportedFrom(client, workspace.folder);
  const shorter = body.replace("First paragraph.\n\n", "");
  const reworded = body + line.replace("my own", "mine");
  for (const [index, text] of [
    body + line,
    body,
    body + line,
    reworded,
    shorter + line,
    other + body,
    body,
  ].entries()) {
    await edit(/Second.*/, `Second, take ${index}.`);
    expect(await round("Plan.md", text), text).toBe("updated");
    expect(await stored()).toBe(text.replace(/Second.*/, `Second, take ${index}.`));
    expect(await round("Plan.md", text), text).toBe("unchanged");
  }
});

test("a line that someone took out is not brought back by the next round", async ({ client, workspace }) => {
  const { round, stored, edit } = await exportedFrom(client, workspace.folder);
  await round("Plan.md", body + line);
  await edit(line, "");
  expect(await round("Plan.md", body + line)).toMatch(/^unchanged: .*changed in Keepboth since/);
  expect(await round("Renamed.md", other + body + line)).toBe("updated");
  expect(await stored()).toBe(other + body);
});

test("a second copy never takes out what the first one added", async ({ client, workspace }) => {
  const { save, importFile, round, stored } = await exportedFrom(client, workspace.folder);
  save("untouched/Plan.md", body);
  await round("Plan.md", body + line);
  expect(await importFile("untouched/Plan.md")).toBe("unchanged");
  expect(await round("later/Plan.md", body)).toMatch(
    /differs from .*\/Plan\.md, .*nothing was written.*export the item/,
  );
  save("Plan.md", body, 1_000_000_000);
  expect(await importFile("Plan.md")).toMatch(/older than .*save it once more/);
  save("Plan.md", body, Date.now() / 1000 + 7200);
  expect(await importFile("Plan.md")).toEqual(ambiguous);
  expect(await stored()).toBe(body + line);
});

test("two copies each have their own rounds, and a mix of them is asked about", async ({ client, workspace }) => {
  const { round, stored } = await exportedFrom(client, workspace.folder);
  const changed = body.replace("Second", "Middle");
  await round("a/Plan.md", changed + line);
  expect(await round("b/Plan.md", other + body)).toMatch(/^updated: .*stay in/);
  expect(await round("c/Plan.md", body + line)).toEqual(ambiguous);
  expect(await round("a/Plan.md", other + body)).toEqual(ambiguous);
  expect(await stored()).toBe(other + changed + line);
  expect(await round("a/Plan.md", changed)).toBe("updated");
  expect(await round("b/Plan.md", body)).toBe("updated");
  expect(await stored()).toBe(changed);
});

test("a copy of an earlier round does not undo the later one", async ({ client, workspace }) => {
  const { save, importFile, round, stored } = await exportedFrom(client, workspace.folder);
  const shorter = body.replace("First paragraph.\n\n", "");
  save("Backup.md", shorter);
  await round("Plan.md", shorter);
  await round("Plan.md", body);
  expect(await importFile("Backup.md")).toEqual(ambiguous);
  expect(await stored()).toBe(body);
});

test("another person's copy keeps my edits, and learns nothing of my file", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const people = [admin, await invite("Bo"), await invite("Vi", "viewer")];
  const [ann, bo, viewer] = await Promise.all(people.map((person) => clientAt(server, person)));
  const { id, round, stored } = await exportedFrom(ann, workspace.folder);
  const changed = body.replace("Second", "Middle");
  await round("Plan.md", changed + line);
  expect(await round("Plan.md", body, bo)).toMatch(/^unchanged/);
  const refusal = await round("Copy.md", body + line, bo);
  expect(refusal).toContain("someone else imported");
  expect(refusal).not.toContain("Plan.md");
  expect(await round("Plan.md", other + body, bo)).toMatch(/^updated/);
  expect(await stored()).toBe(other + changed + line);
  await expect(viewer.documents.import(id, { base_version: 1, body })).rejects.toMatchObject({ status: 403 });
});

test("the first account carries on with the files of local mode", async ({ workspace }) => {
  const server = await workspace.serve();
  const { round, stored } = await exportedFrom(server.client, workspace.folder);
  await round("Plan.md", body + line);
  expect(await stored()).toBe(body + line);
  const { admin, invite } = await startTeam(server);
  const [ann, bo] = await Promise.all([admin, await invite("Bo", "admin")].map((one) => clientAt(server, one)));
  expect(await round("Plan.md", body, bo)).toMatch(/^unchanged/);
  expect(await round("Plan.md", body, ann)).toBe("updated");
});

test("an import from before the record was kept is not answered with a false unchanged", async ({ workspace }) => {
  const before = await workspace.serve();
  const { id, save, importFile, round } = await exportedFrom(before.client, workspace.folder);
  await before.client.documents.update(id, () => ({ body: body.replace("Second", "Middle") }));
  await before.client.documents.merge(id, { base_version: 1, body: body + line });
  await before.stop();
  await workspace.query("update revisions set updated_at = '2020-01-01T00:00:00.000Z'");
  const { client } = await workspace.serve();
  save("Untouched.md", body, 1_000_000_000);
  expect(await importFile("Untouched.md", client)).toBe("unchanged");
  expect(await round("Plan.md", body, client)).toMatch(/a file that you imported .*export the item again/);
  expect(await round("Plan.md", other + body + line, client)).toBe("updated");
  expect(await round("Plan.md", other + body, client)).toBe("updated");
  expect((await client.documents.get(id)).body).toBe(other + body.replace("Second", "Middle"));
});

test("what is remembered survives a restore, and goes with Delete forever", async ({ workspace }) => {
  const before = await workspace.serve();
  const { id, round } = await exportedFrom(before.client, workspace.folder);
  await round("Plan.md", body + line);
  await before.stop();
  await workspace.run(["backup", "b.db"]);
  await workspace.run(["restore", "b.db"]);
  const { api, client } = await workspace.serve();
  expect(await round("Plan.md", other + body, client)).toBe("updated");
  const { version, body: stored } = await client.documents.get(id);
  expect(stored).toBe(other + body);
  await api.delete(`/documents/${id}`, ifMatch(version));
  await api.delete(`/documents/${id}/forever`, ifMatch(version + 1));
  expect(await workspace.query("select * from imports")).toEqual([]);
});

test("the command leaves the file alone, and names the places that overlap", async ({ workspace }) => {
  const { client, url } = await workspace.serve();
  const { save, edit, stored } = await exportedFrom(client, workspace.folder);
  const run = () => workspace.run(["import", "Plan.md", "--quiet", "--url", url]);
  for (const text of [body + line, body]) {
    save("Plan.md", text);
    const file = readFileSync(join(workspace.folder, "Plan.md"));
    expect(await run()).toMatchObject({ code: 0, stdout: "1 updated.\n" });
    expect([await stored(), readFileSync(join(workspace.folder, "Plan.md"))]).toEqual([text, file]);
  }
  await edit("First paragraph.", "One.\n\nTwo.\n\nFirst paragraph.");
  await edit("Third", "Closing\u001b[2J");
  save("Plan.md", body.replace("Third", "Last"));
  expect(await run()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Plan\.md\n +Line 14\n +in the file: Last.*\n +in Keepboth: Closing\ufffd\[2J/),
  });
});
