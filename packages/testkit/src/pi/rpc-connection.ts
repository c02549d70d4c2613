import type { RpcCommand, RpcResponse } from "@earendil-works/pi-coding-agent";
import type { WaitOptions } from "../waits.ts";
import { type Launch, spawnPi } from "./process.ts";
import type { RpcData, RpcEvent } from "./rpc-types.ts";

/**
 * The RPC protocol over a Pi process. Pi's own `RpcClient` would hand this process's environment, API keys
 * included, to the child.
 */
export function connect(launch: Launch, onEvent: (event: RpcEvent) => void) {
  const events: RpcEvent[] = [];
  const responses = new Map<string | undefined, { response: RpcResponse; position: number }>();
  const pi = spawnPi(launch, () => describeEvents(events));
  let commands = 0;

  // Not readline, which also breaks lines at U+2028 and U+2029 inside JSON strings.
  let partial = "";
  pi.child.stdout.on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) accept(line);
    pi.waits.changed();
  });

  function accept(line: string): void {
    let record: RpcResponse | RpcEvent;
    try {
      record = JSON.parse(line);
    } catch {
      pi.waits.end(`Pi wrote a line that is not JSON (${line.slice(0, 200)})`);
      return;
    }
    if (record.type === "response") {
      responses.set(record.id, { response: record, position: events.length });
    } else {
      events.push(record);
      onEvent(record);
    }
  }

  const write = (record: object) => pi.child.stdin.write(`${JSON.stringify(record)}\n`);

  /** `position` is the number of events that came before the response. */
  async function request<Command extends RpcCommand>(command: Command, options?: WaitOptions) {
    const id = `command-${++commands}`;
    write({ ...command, id });
    const what = `the response to ${JSON.stringify(command).slice(0, 200)}`;
    const { response, position } = await pi.waits.until(what, () => responses.get(id), options);
    responses.delete(id);
    if (!response.success) throw new Error(`Pi refused ${command.type}: ${response.error}`);
    return { data: ("data" in response ? response.data : undefined) as RpcData<Command["type"]>, position };
  }

  return { ...pi, events, write, request };
}

function describeEvents(events: RpcEvent[]): string {
  const recent = events.filter((event) => event.type !== "message_update").slice(-12);
  return ["recent events:", ...recent.map((event) => `  ${JSON.stringify(event).slice(0, 240)}`)].join("\n");
}
