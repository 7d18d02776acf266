/** The routes on the map: those of the drawing, then those kept to compare with them. */
import { computed, signal } from "@preact/signals";
import type { Route } from "../api/types";
import { routeKey } from "../state/drawing";
import { conversation, drawing } from "../state/workspace";
import type { Line } from "./features";
import { darkMap } from "./options";
import { routeColour } from "./style";

interface Titled {
  route: Route;
  title?: string;
}

export interface ShownRoute extends Titled {
  key: string;
  colour: string;
  proposed: boolean;
  /** It starts where the aircraft was, and the aircraft is now elsewhere. */
  old: boolean;
  drawn: boolean;
  kept: boolean;
}

const kept = signal<Titled[]>([]);

export const shownRoutes = computed((): ShownRoute[] => {
  const { route, others = [], title, proposed = false } = drawing.value ?? {};
  const position = conversation.value.aircraft.position.value;
  const drawn: Titled[] = route ? [{ route, title }, ...others.map((route) => ({ route }))] : [];
  const has = (list: Titled[], route: Route) => list.some((each) => routeKey(each.route) === routeKey(route));
  return [...drawn, ...kept.value.filter(({ route }) => !has(drawn, route))].map(({ route, title }, at) => {
    const [lon = 0, lat = 0] = route.geometry[0] ?? [];
    return {
      route,
      title,
      key: routeKey(route),
      colour: routeColour(at, darkMap.value),
      proposed: proposed && at === 0,
      old: !route.origin && !!position && Math.hypot(position.lon - lon, position.lat - lat) > 1e-5,
      drawn: at < drawn.length,
      kept: has(kept.value, route),
    };
  });
});

/** The first route comes last, so that it lies on top. */
export const routeLines = computed((): Line[] =>
  shownRoutes.value
    .map(({ route, colour, proposed, old }) => ({ points: route.geometry, colour, proposed, old, width: 3.5 }))
    .reverse(),
);

export function setKept({ route, title, key }: ShownRoute, keep: boolean): void {
  kept.value = [...kept.value.filter((each) => routeKey(each.route) !== key), ...(keep ? [{ route, title }] : [])];
}
