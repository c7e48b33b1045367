import { type SpawnOptionsWithoutStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";

export const root = join(import.meta.dirname, "../..");
export const builtCli = join(root, "dist/cli.js");

const running = new Set<number>();
process.on("exit", () => {
  for (const pid of running) process.kill(pid, "SIGKILL");
});

type Options = Omit<SpawnOptionsWithoutStdio, "env"> & { env?: Record<string, string | undefined> };

/** Starts a process with only the given settings, so that the developer's own never leak into a test. */
export function launch(command: string, args: string[], { env, ...options }: Options = {}) {
  const child = spawn(command, args, { env: { PATH: process.env.PATH, NODE_ENV: "production", ...env }, ...options });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  if (child.pid) running.add(child.pid);
  child.on("exit", () => running.delete(child.pid as number));
  const exited = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
  return {
    child,
    output,
    exited,
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
    /** The first match of `pattern` in what the process prints. Rejects if it ends first. */
    printed: (pattern: RegExp) =>
      new Promise<RegExpExecArray>((resolve, reject) => {
        const check = () => {
          const match = pattern.exec(output.stdout + output.stderr);
          if (!match) return;
          child.stdout.off("data", check);
          child.stderr.off("data", check);
          resolve(match);
        };
        child.stdout.on("data", check);
        child.stderr.on("data", check);
        check();
        exited.then(() => reject(new Error(`${command} ended early:\n${output.stdout}${output.stderr}`)), reject);
      }),
  };
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await new Promise((resolve) => probe.close(resolve));
  return port;
}
