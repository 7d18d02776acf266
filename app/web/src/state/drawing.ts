import type { Card, ClientEvent, Place, Route } from "../api/types";

/** What the map shows on top of the airports. */
export interface Drawing {
  airports: Place[];
  route: Route | null;
  /** Routes that the same answer drew before `route`, to compare with it. */
  others?: Route[];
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

/** All that an answer drew, each thing once. */
export function drawingOf(events: ClientEvent[], awaitingApproval: boolean): Drawing | null {
  const payloads = (wanted: string) => events.filter(({ command }) => command === wanted).map(({ payload }) => payload);
  const airports = byCode(payloads("SET_AIRPORTS").flatMap(({ airports }) => airports as Place[]));
  const routes = distinct(payloads("BUILD_ROUTE").map(({ route }) => route as Route));
  const proposal = proposalOf(events);
  if (proposal && (awaitingApproval || proposal.outcome === "approved")) {
    // Only a plan's card is sure to have these.
    const { route, name, airports: own = [] } = proposal.card as Partial<Card> & { airports?: Place[] };
    if (route) return { airports, route, title: name, proposed: awaitingApproval };
    airports.push(...own);
  }
  const route = routes.pop() ?? null;
  return route || airports.length ? { airports, route, ...(routes.length > 0 && { others: routes }) } : null;
}

export const routeKey = ({ geometry, legs }: Route) => [geometry[0], ...legs.map(({ end }) => end)].join(" ");

export function distinct(routes: Route[]): Route[] {
  return [...new Map(routes.map((route) => [routeKey(route), route])).values()];
}

/** Every airport of a drawing, once. */
export function placesOf({ airports, route, others = [] }: Drawing): Place[] {
  const routes = route ? [route, ...others] : others;
  return byCode([
    ...airports,
    ...routes.flatMap(({ origin, airports }) => (origin ? [origin, ...airports] : airports)),
  ]);
}

function byCode(places: Place[]): Place[] {
  return [...new Map(places.map((place) => [place.code, place])).values()];
}
