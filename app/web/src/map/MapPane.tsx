import { useSignal } from "@preact/signals";
import { Focus, MapPinOff, Minus, Plane, Plus } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { AirportCard } from "../airports/AirportCard";
import { AirportSearch } from "../airports/AirportSearch";
import type { Place } from "../api/types";
import { formatPosition } from "../format";
import { status } from "../state/service";
import { conversation, selectedAirport } from "../state/workspace";
import { EmptyState } from "../ui/EmptyState";
import { IconButton } from "../ui/IconButton";
import { Notice } from "../ui/Notice";
import { Caption } from "./Caption";
import { Chart } from "./chart";
import { MapOptions } from "./MapOptions";
import { onlineStyle, onlineStyleFailed } from "./options";
import { OVERLAYS } from "./overlays";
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
        {OVERLAYS.map(({ name, Legend }) => Legend && <Legend key={name} />)}
      </div>
      {code && <AirportCard key={code} code={code} inspected={inspected} />}
      {chart && (
        <div class="map-buttons floating">
          <IconButton icon={Plus} label={t.zoomIn} onClick={() => chart.zoom(1)} />
          <IconButton icon={Minus} label={t.zoomOut} onClick={() => chart.zoom(-1)} />
          <IconButton icon={Focus} label={t.frame} onClick={() => chart.reframe()} />
          <MapOptions />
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
