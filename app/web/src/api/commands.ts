/** The commands that a reply gives the page, each with its payload. Others may come from extensions, and are ignored. */
import type { ClientEvent, Place, ProposalCard, Route } from "./types";

export type Outcome = "approved" | "rejected" | "stale" | "superseded";

export interface Payloads {
  SET_AIRPORTS: { airports: Place[] };
  BUILD_ROUTE: { route: Route };
  SHOW_PROPOSAL: { proposal: ProposalCard };
  PROPOSAL_RESOLVED: { proposal_id: string; outcome: Outcome };
}

/** The payloads of one command, in the order given. */
export function payloadsOf<K extends keyof Payloads>(events: ClientEvent[], wanted: K): Payloads[K][] {
  return events.filter(({ command }) => command === wanted).map(({ payload }) => payload as Payloads[K]);
}
