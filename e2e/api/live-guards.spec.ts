import { expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { share, startTeam } from "../support/team";
import { closeTypists, rawSocket, setLive, Typist } from "../support/typist";

test.afterEach(closeTypists);

const edit = (body, fields = {}) => ({ type: "edit", base: 0, count: 1, changes: { body }, ...fields });

test("bad and oversized steps are refused, and harm nobody else", async ({ api }) => {
  const { path, item } = await api.create("documents", { body: "a🙂b" });
  await setLive(api, path);
  const ada = await Typist.join(api.url, path);
  const cases = [
    ["{", /JSON/],
    ["null", /no message/],
    [{ type: "hello", editor: "again" }, /only once/],
    [edit([9, [0, "x"]]), /another length/],
    [edit([-1, 5]), /changes\.body/],
    [edit([4, [0]]), /remove or add/],
    [edit([4, [0, "\0"]]), /NUL/],
    [edit([4, [0, "a\rb"]]), /CR/],
    [edit([4, [0, "\ud83d"]]), /surrogate/],
    [edit([2, [0, "x"], 2]), /surrogate/],
    [edit([1, [1], 2]), /surrogate/],
    [edit([4, [0, "é".repeat(2.5 * 1024 * 1024)]]), /5 MiB/],
    [edit(times(5000, () => [0, "x"])), /2000 places/],
    [edit(undefined, { changes: { title: [5, [0, "x".repeat(496)]] } }), /500 characters/],
    [edit([4, [0, "x"]], { count: 0 }), /count/],
    [edit([4, [0, "x"]], { base: 7 }), /behind/],
  ];
  for (const [message, detail] of cases) {
    const socket = await rawSocket(api.url, path);
    await socket.hello();
    socket.send(message);
    expect((await socket.next("closed")).detail).toMatch(detail);
    await socket.ended;
  }
  const [huge, flood] = [await rawSocket(api.url, path), await rawSocket(api.url, path)];
  await Promise.all([huge.hello(), flood.hello()]);
  huge.send("x".repeat(17 * 1024 * 1024));
  expect(await huge.ended).toBe(1009);
  for (const _ of times(2000, String)) flood.send({ type: "cursor", base: 0, cursor: null });
  expect((await flood.next("closed")).detail).toMatch(/too quickly/);

  await api.post(`${path}/live/checkpoint`);
  await expectUnchanged(api, path, item);
  await ada.type("c").isStored();
  expect((await api.post(`${path}/live/checkpoint`)).body.body).toBe("a🙂bc");
});

test("a flood of steps that each change many places is cut off", async ({ workspace }) => {
  const { api } = await workspace.serve();
  const { path } = await api.create("documents", { body: "ab".repeat(2000) });
  await setLive(api, path);
  const flood = await rawSocket(api.url, path);
  await flood.hello();
  const everyOther = times(2000, () => [[1, "x"], 1]).flat();
  flood.socket.on("message", (data) => {
    const step = JSON.parse(data).steps?.at(-1).step;
    if (step < 200) flood.send(edit(everyOther, { base: step, count: step + 1 }));
  });
  flood.send(edit(everyOther));
  expect((await flood.next("closed")).detail).toMatch(/too quickly/);
  expect((await api.post(`${path}/live/checkpoint`)).body.body).toBe("xb".repeat(2000));
});

test("a socket is admitted as a write is", async ({ api }) => {
  const { path } = await api.create();
  await setLive(api, path);
  for (const headers of [{ origin: "https://example.com" }, { host: "example.com" }]) {
    const socket = await rawSocket(api.url, path, headers);
    await socket.ended;
    expect(socket.heard).toMatchObject([{ type: "closed", reason: "refused" }]);
  }
  const elsewhere = await rawSocket(api.url, path);
  elsewhere.send({ type: "hello", editor: "tab", workspace: "another" });
  expect((await elsewhere.next("closed")).detail).toMatch(/Another workspace/);
  await new Typist(api.url, "/documents/0").isClosedAs("missing");
});

test("viewers watch, versions credit everyone, and lost access ends typing and hearing", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const [bo, cy, vi] = [await invite("Bo"), await invite("Cy"), await invite("Vi", "viewer")];
  const { path } = await admin.session.create("documents", { body: "", visibility: "private" });
  const grant = (...people) =>
    share(admin.session, path, { people: people.map(([{ id }, access]) => ({ id, access })) });
  const join = ({ cookie }) => Typist.join(server.url, path, { cookie });
  await setLive(admin.session, path);
  expect((await (await rawSocket(server.url, path)).next("closed")).reason).toBe("signed-out");
  await new Typist(server.url, path, { cookie: bo.cookie }).isClosedAs("missing");

  await grant([bo, "edit"], [cy, "edit"], [vi, "edit"]);
  const [owner, typist, watcher] = [await join(admin), await join(bo), await join(vi)];
  expect([typist.live.canEdit, watcher.live.canEdit]).toEqual([true, false]);
  await Promise.all([owner.type("a").isStored(), typist.type("a").isStored(), watcher.sees("aa")]);
  expect(
    watcher.live
      .peers()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["Admin", "Bo"]);
  await vi.session.post(`${path}/live/checkpoint`);
  expect((await admin.session.get(`${path}/versions/2`)).body.typists.sort()).toEqual(["Admin", "Bo"]);

  const readOnly = { authorization: `Bearer ${(await admin.newToken({ read_only: true })).token}` };
  for (const headers of [{ cookie: vi.cookie }, readOnly]) {
    const socket = await rawSocket(server.url, path, headers);
    socket.send(edit([2, [0, "x"]], { base: (await socket.hello()).step }));
    expect((await socket.next("closed")).detail).toMatch(/not edit/);
  }

  const token = await cy.newToken();
  const losses = [
    [{ authorization: `Bearer ${token.token}` }, () => cy.session.delete(`/tokens/${token.id}`)],
    [{ cookie: cy.cookie }, () => admin.session.patch(`/people/${cy.id}`, { active: false })],
    [{ cookie: bo.cookie }, () => grant([vi, "view"])],
  ] as const;
  for (const [headers, lose] of losses) {
    const socket = await rawSocket(server.url, path, headers);
    const { step, text } = await socket.hello();
    await lose();
    socket.send(edit([text.body.length, [0, "x"]], { base: step }));
    await Promise.all([owner.type("s").isStored(), socket.ended]);
    expect(socket.heard.map(({ type }) => type)).not.toContain("steps");
  }
  expect(typist.closed).toMatchObject({ reason: "missing" });
  await watcher.sees("aasss");

  await grant([bo, "edit"]);
  const demoted = await join(bo);
  demoted.socket.pause();
  await grant([bo, "view"]);
  demoted.type("late").socket.resume();
  await expect.poll(() => demoted.setAside).toMatchObject([{ cause: "view-only", mine: { body: "aassslate" } }]);
  expect((await admin.session.post(`${path}/live/checkpoint`)).body.body).toBe("aasss");
});
