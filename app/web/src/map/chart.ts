/** Binds a MapLibre map to the page's signals. */
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { FeatureCollection } from "geojson";
import { type GeoJSONSource, Map as MapLibre, type Point, setWorkerUrl } from "maplibre-gl";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url";
import { api } from "../api/client";
import type { Place, Schemas } from "../api/types";
import { dataChanges } from "../state/changes";
import { placesOf } from "../state/drawing";
import { isPhone, mapExpanded } from "../state/navigation";
import { basemap, dark } from "../state/preferences";
import { status } from "../state/service";
import { chosen, conversation, drawing, selectAirport, selectedAirport } from "../state/workspace";
import { airportFeatures, ringFeatures, routeFeatures } from "./features";
import { frame, type LonLat, nearestCopy } from "./geometry";
import { addAircraft, addPin } from "./markers";
import { t } from "./strings";
import { AIRPORT_ZOOMS, airportLayers, builtInStyle, LOCAL_FONT, OVERLAY_SOURCES, overlayLayers } from "./style";

const HOME_ZOOM = 7.4;
const CLOSEST_FRAME_ZOOM = 8.8;
const TAP_RADIUS_PX = 12;
const EMPTY: FeatureCollection = { type: "FeatureCollection", features: [] };

export const onlineStyleFailed = signal(false);
export const onlineStyle = computed(
  () => (basemap.value === "online" && !onlineStyleFailed.value && status.value?.map_style_url) || null,
);

const aircraft = computed((): LonLat | null => {
  const position = conversation.value.aircraft.position.value;
  return position && [position.lon, position.lat];
});
/** The chat whose aircraft has been placed. */
const placedChat = computed(() => aircraft.value && conversation.value.id);
const drawnContent = computed(() => JSON.stringify(drawing.value));

setWorkerUrl(workerUrl);

export class Chart {
  readonly map: MapLibre;
  /** Rises with each loaded style, since a new style has none of our sources. */
  private readonly styles = signal(0);
  private readonly airports = signal(EMPTY);
  private readonly disposers: (() => void)[];
  private styleReady = false;
  /** Whether the view is still the one that `reframe` chose. */
  private framed = true;

  constructor(container: HTMLElement, inspected: ReadonlySignal<Place | null>) {
    const map = new MapLibre({
      container,
      center: aircraft.peek() ?? [0, 30],
      zoom: aircraft.peek() ? HOME_ZOOM : 1,
      maxZoom: 15,
      attributionControl: false,
      dragRotate: false,
      touchPitch: false,
      fadeDuration: 0,
    });
    this.map = map;
    map.touchZoomRotate.disableRotation();
    map.keyboard.disableRotation();
    this.listen();
    this.disposers = [
      addAircraft(map),
      effect(() => this.setStyle(onlineStyle.value, dark.value)),
      effect(() => this.loadAirports(dataChanges.value)),
      effect(() => this.setData("airports", this.airports.value)),
      effect(() => this.setData("route", routeFeatures(drawing.value))),
      effect(() => this.setData("rings", aircraft.value ? ringFeatures(aircraft.value) : EMPTY)),
      effect(() => this.pin(inspected.value)),
      effect(() => map.getCanvas().setAttribute("aria-label", t.map)),
      placedChat.subscribe(() => this.reframe(false)),
      drawnContent.subscribe(() => drawing.value && this.reframe()),
      chosen.subscribe((choice) => choice?.drawing && this.reframe()),
      aircraft.subscribe((point) => point && !this.shows(point) && this.reframe()),
      inspected.subscribe((place) => place && this.reveal([place.lon, place.lat])),
    ];
  }

  remove(): void {
    for (const dispose of this.disposers) dispose();
    this.map.remove();
  }

  /** Fits the aircraft and whatever is drawn. */
  reframe(animate = true): void {
    const { clientWidth: width, clientHeight: height } = this.map.getContainer();
    const [own, shown] = [aircraft.peek(), drawing.peek()];
    this.framed = true;
    if (!own || !width || !height) return;
    const places = shown ? placesOf(shown).map(({ lon, lat }): LonLat => [lon, lat]) : [];
    // Room for the pins, and for the controls that float over all but a strip of map.
    const [side, end] = [Math.min(110, width / 7), height > 400 ? 130 : 34];
    const homeZoom = HOME_ZOOM + Math.log2(Math.min(width, height, 700) / 700) / 2;
    this.map.fitBounds(frame([own, ...places, ...(shown?.route?.geometry ?? [])]), {
      padding: { top: end, bottom: end, left: side, right: side },
      maxZoom: shown ? CLOSEST_FRAME_ZOOM : homeZoom,
      duration: 600,
      animate,
    });
  }

  zoom(by: number): void {
    this.framed = false;
    this.map.zoomTo(this.map.getZoom() + by, { duration: 200 });
  }

  private listen(): void {
    const { map } = this;
    // Until the land has loaded, the whole world would look like sea, so the canvas waits a little.
    map.once("load", () => map.getContainer().classList.add("drawn"));
    map.on("style.load", () => this.addOverlay());
    map.on("error", ({ error }) => {
      if (onlineStyle.value && !this.styleReady) onlineStyleFailed.value = true;
      else console.warn(error);
    });
    map.on("movestart", ({ originalEvent }) => {
      if (originalEvent) this.framed = false;
    });
    map.on("resize", () => this.framed && this.reframe(false));
    map.on("mousemove", ({ point }) => {
      map.getCanvas().style.cursor = this.airportAt(point) ? "pointer" : "";
    });
    map.on("click", ({ point, originalEvent }) => {
      if (originalEvent.target !== map.getCanvas()) return;
      const code = this.airportAt(point);
      if (code) selectAirport(code);
      else selectedAirport.value = null;
      mapExpanded.value = isPhone.value;
    });
  }

  private setStyle(url: string | null, isDark: boolean): void {
    this.styleReady = false;
    this.map.setStyle(url ?? builtInStyle(isDark), { diff: false });
  }

  private addOverlay(): void {
    const { map } = this;
    // An online style's glyph server has only that style's fonts, and its colours do not follow the page's.
    const fonts = map.getStyle().layers.map((layer) => layer.type === "symbol" && layer.layout?.["text-font"]);
    const font = fonts.find((names) => Array.isArray(names) && /Regular|Medium/.test(String(names[0])));
    for (const source of OVERLAY_SOURCES) map.addSource(source, { type: "geojson", data: EMPTY, maxzoom: 12 });
    const layers = overlayLayers(dark.value && !onlineStyle.value, (font as string[] | undefined) ?? LOCAL_FONT);
    for (const layer of layers) map.addLayer(layer);
    this.styleReady = true;
    this.styles.value++;
  }

  private setData(source: (typeof OVERLAY_SOURCES)[number], data: FeatureCollection): void {
    if (this.styles.value && this.styleReady) void this.map.getSource<GeoJSONSource>(source)?.setData(data);
  }

  private loadAirports(_change: number): () => void {
    const replaced = new AbortController();
    api<Schemas["MapAirports"]>("GET", "core/domain/map-airports", { signal: replaced.signal }).then(
      ({ airports }) => {
        this.airports.value = airportFeatures(airports);
      },
      // The old airports stay until the next change or reconnection.
      () => {},
    );
    return () => replaced.abort();
  }

  private pin(inspected: Place | null): () => void {
    const { airports = [], route = null } = drawing.value ?? {};
    const others = placesOf({ airports, route }).filter(({ code }) => code !== inspected?.code);
    const places = inspected ? [...others, inspected] : others;
    const pins = places.map((place) => addPin(this.map, place));
    if (this.styles.value && this.styleReady) {
      this.map.setGlobalStateProperty(
        "pinned",
        places.map(({ code }) => code),
      );
    }
    return () => {
      for (const pin of pins) pin.remove();
    };
  }

  private airportAt({ x, y }: Point): string | undefined {
    if (!this.styleReady) return;
    const layers = AIRPORT_ZOOMS.flatMap(({ size }) => airportLayers(size));
    const within = (px: number) =>
      this.map.queryRenderedFeatures(
        [
          [x - px, y - px],
          [x + px, y + px],
        ],
        { layers },
      )[0];
    return (within(2) ?? within(TAP_RADIUS_PX))?.properties.code;
  }

  private shows([lon, lat]: LonLat): boolean {
    return this.map.getBounds().contains([nearestCopy(lon, this.map.getCenter().lng), lat]);
  }

  /** Puts an airport where its card does not cover it: to the right, or on a narrow map above. */
  private reveal(center: LonLat): void {
    const { clientWidth: width, clientHeight: height } = this.map.getContainer();
    const offset: [number, number] = isPhone.peek() ? [0, -height / 4] : [Math.min(170, width / 2 - 40), 0];
    this.framed = false;
    this.map.easeTo({ center, offset, zoom: Math.max(this.map.getZoom(), 6.5), duration: 500 });
  }
}
