import { useSignal } from "@preact/signals";
import { Focus, MapPinOff, Minus, Plane, Plus, Route, X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { AirportCard } from "../airports/AirportCard";
import { AirportSearch } from "../airports/AirportSearch";
import type { Place } from "../api/types";
import { formatDistance, formatPosition } from "../format";
import { status } from "../state/service";
import { conversation, drawing, selectedAirport, showOnMap } from "../state/workspace";
import { EmptyState } from "../ui/EmptyState";
import { IconButton } from "../ui/IconButton";
import { Notice } from "../ui/Notice";
import { Chart, onlineStyle, onlineStyleFailed } from "./chart";
import { PositionDialog } from "./PositionDialog";
import { t } from "./strings";
import "maplibre-gl/dist/maplibre-gl.css";
import "./map.css";

export function MapPane() {
  const container = useRef<HTMLDivElement>(null);
  const inspected = useSignal<Place | null>(null);
  const [chart, setChart] = useState<Chart | null>(null);
  const [unsupported, setUnsupported] = useState(false);
  useEffect(() => {
    if (!container.current) return;
    try {
      const made = new Chart(container.current, inspected);
      setChart(made);
      return () => made.remove();
    } catch (error) {
      console.warn(error);
      setUnsupported(true);
    }
  }, []);

  const code = selectedAirport.value;
  const credit = onlineStyle.value
    ? (status.value?.map_attribution ?? new URL(onlineStyle.value).host)
    : "Natural Earth · GeoNames (CC BY)";
  return (
    <>
      <div ref={container} class="map-canvas" />
      {unsupported && (
        <EmptyState icon={MapPinOff} title={t.noWebGl}>
          <p>{t.noWebGlBody}</p>
        </EmptyState>
      )}
      <div class="map-top">
        <AirportSearch />
        {onlineStyleFailed.value && <Notice tone="warning">{t.styleFailed}</Notice>}
      </div>
      {code && <AirportCard key={code} code={code} inspected={inspected} />}
      {chart && (
        <div class="map-buttons floating">
          <IconButton icon={Plus} label={t.zoomIn} onClick={() => chart.zoom(1)} />
          <IconButton icon={Minus} label={t.zoomOut} onClick={() => chart.zoom(-1)} />
          <IconButton icon={Focus} label={t.frame} onClick={() => chart.reframe()} />
        </div>
      )}
      <div class="map-bottom">
        <PositionButton />
        <Caption />
      </div>
      <small class="map-credit">{credit} · OurAirports</small>
    </>
  );
}

function PositionButton() {
  const [open, setOpen] = useState(false);
  const { aircraft } = conversation.value;
  if (!aircraft.position.value) return null;
  return (
    <>
      <button type="button" class="button floating position" title={t.setPosition} onClick={() => setOpen(true)}>
        <Plane aria-hidden />
        <span class="visually-hidden">{t.setPosition}: </span>
        {formatPosition(aircraft.position.value)}
      </button>
      {open && <PositionDialog aircraft={aircraft} onClose={() => setOpen(false)} />}
    </>
  );
}

function Caption() {
  const { route, title, proposed } = drawing.value ?? {};
  if (!route) return null;
  const stops = route.airports.map(({ code }) => code).join(" → ");
  return (
    <div class="map-caption floating">
      <Route aria-hidden />
      <span class="two-lines">
        <span class="truncate">
          <strong>{title ?? stops}</strong> · {formatDistance(route.distance_km)}
          {proposed && ` · ${t.proposed}`}
        </span>
        <small class="truncate">{t.direct}</small>
      </span>
      <IconButton class="small" icon={X} label={t.clear} onClick={() => showOnMap(null)} />
    </div>
  );
}
