/**
 * How far ahead of each trigger a draft starts: by the recent growth of the context, within shares of the trigger.
 * An early draft is wasted if the session ends first. Work goes on past the ceiling but stops at the limit, so the
 * limit gets the longer lead, and more so in a cramped window, where one file read is a third of it.
 */
const LEADS = {
  ceiling: { growth: 1, min: 0.05, max: 0.15 },
  limit: { growth: 2, min: 0.1, max: 0.25 },
  crampedLimit: { growth: 2, min: 0.3, max: 0.4 },
};

/** The size at which a draft starts, given how much the context has grown lately. */
export function draftPoint(triggers: { ceiling: number; limit: number; cramped: boolean }, growth: number): number {
  const ahead = (trigger: number, lead: typeof LEADS.limit) =>
    trigger * (1 - Math.min(lead.max, Math.max(lead.min, (growth * lead.growth) / trigger || 0)));
  return Math.min(
    ahead(triggers.ceiling, LEADS.ceiling),
    ahead(triggers.limit, triggers.cramped ? LEADS.crampedLimit : LEADS.limit),
  );
}
