import type { Card, ClientEvent, Place, Route } from "../api/types";

/** What the map shows on top of the airports. */
export interface Drawing {
  airports: Place[];
  route: Route | null;
  /** A plan's name. */
  title?: string;
  /** The route of a plan that waits for approval. */
  proposed?: boolean;
}

type Outcome = "approved" | "rejected" | "superseded";

/** A reply's latest card, and what became of it. A stale card is followed by its replacement. */
export function proposalOf(events: ClientEvent[]): { card: Card; outcome: Outcome | null } | null {
  const card = events.findLast(({ command }) => command === "SHOW_PROPOSAL")?.payload.proposal as Card | undefined;
  const end = events.findLast(({ command, payload }) => command === "PROPOSAL_RESOLVED" && payload.outcome !== "stale");
  return card ? { card, outcome: (end?.payload.outcome as Outcome | undefined) ?? null } : null;
}

export function drawingOf(events: ClientEvent[], awaitingApproval: boolean): Drawing | null {
  const last = (wanted: ClientEvent["command"]) => events.findLast(({ command }) => command === wanted)?.payload;
  const airports = (last("SET_AIRPORTS")?.airports as Place[] | undefined) ?? [];
  const proposal = proposalOf(events);
  if (proposal && (awaitingApproval || proposal.outcome === "approved")) {
    return { airports, route: proposal.card.route, title: proposal.card.name, proposed: awaitingApproval };
  }
  const route = (last("BUILD_ROUTE")?.route as Route | undefined) ?? null;
  return route || airports.length ? { airports, route } : null;
}

/** Every airport of a drawing, once. */
export function placesOf({ airports, route }: Drawing): Place[] {
  return [...new Map([...airports, ...(route?.airports ?? [])].map((place) => [place.code, place])).values()];
}
