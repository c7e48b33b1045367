// The least that this stack can do for the job: node:http and prepared statements, with no checks, feed or search.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import Sqlite from "better-sqlite3";
import { itemMaker } from "../prose";

const [file, count] = process.argv.slice(2);
const db = new Sqlite(file);
db.exec(`
  pragma journal_mode = WAL; pragma synchronous = FULL;
  create table documents (id integer primary key, version integer, updated_at text, title text, body text);
  create table revisions (id integer, version integer, title text, body text, primary key (id, version))`);

const insert = db.prepare("insert into documents values (null, 1, '', :title, :body)");
const select = db.prepare<[number], { version: number }>("select * from documents where id = ?");
const selectVersion = db.prepare("select version from documents where id = ?").pluck();
const update = db.prepare<[string, string, number, number], { version: number }>(
  "update documents set body = ?, updated_at = ?, version = version + 1 where id = ? and version = ? returning *",
);
const keep = db.prepare("insert into revisions values (:id, :version, :title, :body)");
const save = db.transaction((id: number, version: number, body: string) => {
  const row = update.get(body, new Date().toISOString(), id, version);
  if (row) keep.run(row);
  return row;
});

const makeItem = itemMaker();
db.transaction(() => {
  for (let made = 0; made < Number(count); made++) insert.run(makeItem());
  db.exec("insert into revisions select id, version, title, body from documents");
})();

const server = createServer((request, response) => {
  const id = Number(request.url?.slice("/documents/".length));
  const answer = (status: number, row?: { version: number }) => {
    response.statusCode = status;
    response.setHeader("content-type", "application/json").setHeader("etag", `"v${row?.version}"`);
    response.end(JSON.stringify(row));
  };
  if (request.method === "GET") {
    const etag = request.headers["if-none-match"];
    if (etag && etag === `"v${selectVersion.get(id)}"`) response.writeHead(304, { etag }).end();
    else answer(200, select.get(id));
    return;
  }
  const chunks: Buffer[] = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    const { body } = JSON.parse(Buffer.concat(chunks).toString());
    const row = save(id, Number(request.headers["if-match"]?.slice(2, -1)), body);
    answer(row ? 200 : 412, row ?? select.get(id));
  });
});
server.listen(0, "127.0.0.1", () =>
  console.log(`running at http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);
