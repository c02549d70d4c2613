import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

/** Serves the repositories under `folder`. A daemon per connection lets the system choose a free port. */
export async function serveGit(folder) {
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    const args = ["daemon", "--inetd", "--export-all", "--log-destination=none", `--base-path=${folder}`];
    spawn("git", args, { stdio: [socket, socket, "ignore"] }).once("close", () => socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    /** Pi needs a path of two segments, as in `owner/repo`. */
    source: (path) => `git:git://127.0.0.1:${server.address().port}/${path}`,
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
