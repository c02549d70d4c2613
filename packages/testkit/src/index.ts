export { emitTool, sessionControl, toolLoop } from "./extensions/index.ts";
export { type Gate, gate } from "./gate.ts";
export { type GenerateOptions, generateSession } from "./generate/index.ts";
export {
  type Answer,
  type Fault,
  type HttpError,
  type Reply,
  type ReplyHandler,
  type Script,
  STAND_IN_SUMMARY,
} from "./model/reply.ts";
export type { ModelRequest, RequestMessage, TokenUsage } from "./model/request.ts";
export { type ModelServer, type ModelServerOptions, startModelServer } from "./model/server.ts";
export type { Cost, ModelSpec } from "./model/spec.ts";
export type { RunResult } from "./pi/process.ts";
export type { Dialog, Notice, RpcEvent, RpcPi } from "./pi/rpc-types.ts";
export type { Terminal } from "./pi/terminal.ts";
export { hasTmux } from "./pi/tmux.ts";
export { createSandbox, type Sandbox, type SandboxOptions, type StartOptions } from "./sandbox.ts";
export { buildSession, type SessionBuilder, type ToolStep } from "./session/builder.ts";
export { readSession } from "./session/files.ts";
export { countTokens, fillerText } from "./tokens.ts";
