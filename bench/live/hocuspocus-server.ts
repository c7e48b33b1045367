// Hocuspocus as its manual starts it: no storage and no check of access.
import { Server } from "@hocuspocus/server";

const server = new Server({ address: "127.0.0.1", port: Number(process.env.PORT), quiet: true });
await server.listen();
console.log(`running at http://127.0.0.1:${server.address.port}`);
