/** What other folders draw on the map. Each has one entry in `OVERLAYS`, and the map does the rest. */
import type { ReadonlySignal } from "@preact/signals";
import type { FeatureCollection } from "geojson";
import type { LayerSpecification } from "maplibre-gl";
import type { FunctionComponent } from "preact";
import { layersOverlay } from "../layers/overlay";
import { WeatherLegend } from "../weather/Legend";
import { weatherMarks } from "../weather/layer";

export interface Overlay {
  /** Names its source, which its layers use. */
  name: string;
  /** GeoJSON, or its address. */
  data: ReadonlySignal<FeatureCollection | string>;
  /** Points that the map moves to whenever they are set. */
  frame?: ReadonlySignal<[number, number][]>;
  /** Asked again whenever the basemap changes. Text must use `font`: an online style has no other. */
  layers: (look: { dark: boolean; font: string[] }) => LayerSpecification[];
  /** Symbols for its layers, by name, at three pixels to a point. */
  images?: (look: { dark: boolean }) => Record<string, ImageData>;
  /** Over the routes and airports, rather than under them. */
  onTop?: boolean;
  /** After a click that missed every airport: the properties of the feature under it, if there is one. */
  onClick?: (properties: Record<string, unknown> | null) => void;
  /** Stands under the search box. It is mounted for as long as the map is, so it may load the data. */
  Legend?: FunctionComponent;
  /** Stands among the map's options. */
  Options?: FunctionComponent;
}

export const OVERLAYS: Overlay[] = [layersOverlay, { ...weatherMarks, Legend: WeatherLegend }];
