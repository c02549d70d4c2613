import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { createConfigLoader } from "../../config/load.ts";
import { lazy, notify, share } from "../../host/index.ts";
import type { Schedule } from "../when/describe.ts";
import type { Driver } from "./driver.ts";
import { HOOKS, type Hook, type Roles } from "./roles.ts";

interface SharedRoles extends Roles {
  /** Loads the session's one driver. */
  driver?(): Promise<Driver>;
}

const AFTER_START_MS = 50;

const hasHistory = (ctx: ExtensionContext) => ctx.sessionManager.getEntries().some(({ type }) => type === "message");
const sharedRolesOf = (pi: ExtensionAPI) => share<SharedRoles>(pi, "scheduler", {});

/**
 * Adds a role to the session's scheduler. Call it in the factory. The driver runs in the extension that writes the
 * summaries, if there is one, since the order of Pi's hooks decides whose summary is used.
 */
export function joinScheduler(pi: ExtensionAPI, role: Roles): (ctx: ExtensionContext) => void {
  let shared: SharedRoles | undefined;
  const loadConfig = createConfigLoader(pi);
  let loaded: Promise<Driver> | undefined;
  const driver = () => {
    loaded ??= lazy(() => import("./driver.ts")).then(({ createDriver }) =>
      createDriver(pi, shared ?? role, loadConfig),
    );
    return loaded;
  };

  // Not in the factory: Pi may load a global copy of an extension and then drop it in favour of the project's.
  const join = (ctx: ExtensionContext) => {
    if (shared) return;
    shared = sharedRolesOf(pi);
    if ((role.strategy && shared.strategy) || (role.policy && shared.policy)) {
      const job = role.strategy ? "writes this session's summaries" : "decides when to compact";
      const advice = "Only the one that was loaded first does so. Turn the other off with `pi config`.";
      return notify(ctx, `More than one extension ${job}. ${advice}`, "warning");
    }
    Object.assign(shared, role, (role.strategy || !shared.driver) && { driver });
  };

  pi.on("session_start", (_event, ctx) => join(ctx));
  const on = pi.on as unknown as (hook: Hook, handler: (event: never, ctx: ExtensionContext) => unknown) => void;
  for (const hook of HOOKS) {
    on(hook, async (event, ctx) => {
      // An SDK host need not start its extensions.
      join(ctx);
      if (shared?.driver !== driver || (hook === "session_shutdown" && !loaded)) return undefined;
      const handle = async () => (await driver()).hooks[hook](event, ctx);
      // A new session has nothing to decide yet, so the driver loads once Pi is up. By then the session may be gone.
      if (hook !== "resources_discover" || (ctx.hasUI && hasHistory(ctx))) return handle();
      if (ctx.hasUI) setTimeout(() => handle().catch(() => {}), AFTER_START_MS).unref();
      return undefined;
    });
  }
  return join;
}

/** What the scheduler will do next, and why. Undefined when neither compaction extension is installed. */
export async function readSchedule(pi: ExtensionAPI, ctx: ExtensionContext): Promise<Schedule | undefined> {
  return (await sharedRolesOf(pi).driver?.())?.describe(ctx);
}

/** Tells the scheduler that a setting has changed, so that it stops a draft that has lost its purpose. */
export async function reviewSchedule(pi: ExtensionAPI, ctx: ExtensionContext): Promise<void> {
  await (await sharedRolesOf(pi).driver?.())?.review(ctx);
}
