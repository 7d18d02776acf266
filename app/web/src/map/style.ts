/** The built-in basemap, and the layers that go on top of it or of an online style. */
import type { ExpressionSpecification, LayerSpecification, StyleSpecification } from "maplibre-gl";
import basemapUrl from "../generated/basemap.json?url";

const LIGHT = {
  water: "#cbdff0",
  land: "#f4f3ec",
  coast: "#a9c4dc",
  ring: "#b9bfca",
  airport: "#66738c",
  label: "#353f52",
  faint: "#687285",
  route: "#2159d6",
  closed: "#c9363c",
};
const DARK: typeof LIGHT = {
  water: "#0d1725",
  land: "#1f242e",
  coast: "#2a405c",
  ring: "#414a5b",
  airport: "#8996ae",
  label: "#c4ccda",
  faint: "#8c96a8",
  route: "#82abff",
  closed: "#ff8585",
};

export const OVERLAY_SOURCES = ["rings", "airports", "route"] as const;
export const LOCAL_FONT = ["Inter Variable"];
export const airportLayers = (size: number) => [`airport-dots-${size}`, `airport-labels-${size}`];

/** By airport size: the zoom at which its dot, its code and its name appear. */
export const AIRPORT_ZOOMS = [
  { size: 1, dot: 5, code: 6, name: 7.5 },
  { size: 2, dot: 3.5, code: 5, name: 6.5 },
  { size: 3, dot: 0, code: 3, name: 6 },
];

const is = (property: string, value: string | number | boolean): ExpressionSpecification => [
  "==",
  ["get", property],
  value,
];

export function builtInStyle(dark: boolean): StyleSpecification {
  const { water, land, coast } = dark ? DARK : LIGHT;
  const source = "basemap";
  return {
    version: 8,
    sources: { basemap: { type: "geojson", data: basemapUrl, maxzoom: 8, attribution: "Natural Earth" } },
    layers: [
      { id: "water", type: "background", paint: { "background-color": water } },
      { id: "land", type: "fill", source, filter: is("kind", "land"), paint: { "fill-color": land } },
      {
        id: "rivers",
        type: "line",
        source,
        minzoom: 3,
        filter: is("kind", "river"),
        paint: { "line-color": coast, "line-width": ["interpolate", ["linear"], ["zoom"], 3, 0.4, 9, 1.6] },
      },
      {
        id: "lakes",
        type: "fill",
        source,
        filter: is("kind", "lake"),
        paint: { "fill-color": water, "fill-outline-color": coast },
      },
    ],
  };
}

export function overlayLayers(dark: boolean, font: string[]): LayerSpecification[] {
  const colours = dark ? DARK : LIGHT;
  const halo = { "text-halo-color": colours.land, "text-halo-width": 1.5 };
  const rounded = { "line-cap": "round", "line-join": "round" } as const;
  const airports = AIRPORT_ZOOMS.flatMap(({ size, dot, code, name }): LayerSpecification[] => {
    const [dots = "", labels = ""] = airportLayers(size);
    const common = { source: "airports", filter: is("size", size) };
    const withName: ExpressionSpecification = [
      "format",
      ["get", "code"],
      {},
      ["concat", "\n", ["get", "name"]],
      { "font-scale": 0.88, "text-color": colours.faint },
    ];
    return [
      {
        ...common,
        id: dots,
        type: "circle",
        minzoom: dot,
        paint: {
          "circle-radius": ["interpolate", ["linear"], ["zoom"], 1, 1.2, 7, 2.2 + size * 0.8],
          "circle-color": ["case", ["get", "closed"], colours.closed, colours.airport],
          "circle-stroke-color": colours.land,
          "circle-stroke-width": ["interpolate", ["linear"], ["zoom"], 2, 0, 6, 1.5],
        },
      },
      {
        ...common,
        id: labels,
        type: "symbol",
        minzoom: code,
        layout: {
          "text-field": ["step", ["zoom"], ["format", ["get", "code"], {}], name, withName],
          "text-font": font,
          "text-size": 12,
          "text-anchor": "top",
          "text-offset": [0, 0.6],
          "text-max-width": 9,
          "text-padding": 6,
        },
        paint: { "text-color": ["case", ["get", "closed"], colours.closed, colours.label], ...halo },
      },
    ];
  });
  return [
    {
      id: "rings",
      type: "line",
      source: "rings",
      filter: [">=", ["zoom"], ["get", "minzoom"]],
      paint: { "line-color": colours.ring, "line-width": 1, "line-dasharray": [2, 4] },
    },
    {
      id: "ring-labels",
      type: "symbol",
      source: "rings",
      filter: ["all", ["has", "label"], [">=", ["zoom"], ["get", "minzoom"]]],
      layout: { "text-field": ["get", "label"], "text-font": font, "text-size": 10.5 },
      paint: { "text-color": colours.faint, ...halo, "text-halo-width": 3 },
    },
    ...airports,
    {
      id: "route-casing",
      type: "line",
      source: "route",
      layout: rounded,
      paint: { "line-color": colours.route, "line-width": 10, "line-opacity": 0.16 },
    },
    {
      id: "route",
      type: "line",
      source: "route",
      filter: is("proposed", false),
      layout: rounded,
      paint: { "line-color": colours.route, "line-width": 3.5 },
    },
    {
      id: "proposed-route",
      type: "line",
      source: "route",
      filter: is("proposed", true),
      paint: { "line-color": colours.route, "line-width": 3, "line-dasharray": [2, 1.5] },
    },
  ];
}
