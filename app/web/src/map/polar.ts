/** The globe shows the poles, but MapLibre's layers stop at 85°. What lies beyond is drawn over the map, as SVG. */
import { computed, effect } from "@preact/signals";
import type { Map as MapLibre } from "maplibre-gl";
import { h, render } from "preact";
import type { Line } from "./features";
import { inPolarCap, type LonLat, seenFrom } from "./geometry";
import { OLD_OPACITY } from "./style";

/** Whether a point is on this side of the horizon. */
export function faces(map: MapLibre, point: LonLat): boolean {
  const { lng, lat } = map.getCenter();
  const radius = (512 * 2 ** map.getZoom()) / (2 * Math.PI * Math.cos((lat * Math.PI) / 180));
  return seenFrom([lng, lat], point)[2] > radius / (radius + 1.5 * map.getContainer().clientHeight);
}

/** Returns the function that removes them. */
export function addPolarLines(map: MapLibre, lines: () => Line[]): () => void {
  const holder = document.createElement("div");
  map.getCanvas().after(holder);
  const polar = computed(() => lines().filter(({ points }) => points.some(inPolarCap)));

  function path(points: LonLat[]): string {
    const steps = points.slice(1).flatMap((end, at) => {
      const ends = [points[at] ?? end, end];
      if (!ends.some(inPolarCap) || !ends.every((point) => faces(map, point))) return [];
      return `M${ends.map((point) => map.project(point)).map(({ x, y }) => `${x} ${y}`)}`;
    });
    return steps.join("");
  }

  function draw(): void {
    const paths = polar.value.map(({ points, colour, width, old, proposed }) =>
      h("path", {
        d: path(points),
        stroke: colour,
        "stroke-width": width,
        "stroke-linecap": proposed ? "butt" : "round",
        "stroke-dasharray": proposed ? "6 4.5" : undefined,
        opacity: old ? OLD_OPACITY : 1,
      }),
    );
    render(paths.length ? h("svg", { class: "polar-lines", "aria-hidden": true }, paths) : null, holder);
  }

  map.on("render", draw);
  return effect(draw);
}
