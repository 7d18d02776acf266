import { Layers } from "lucide-preact";
import { useState } from "preact/hooks";
import { AircraftSelect } from "../fleet/AircraftSelect";
import { IconButton } from "../ui/IconButton";
import { borders, onlineStyle } from "./options";
import { OVERLAYS } from "./overlays";
import { rangeOf } from "./range";
import { t } from "./strings";

export function MapOptions() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={Layers} label={t.options} aria-expanded={open} onClick={() => setOpen(!open)} />
      {open && (
        <section
          class="map-options floating stack"
          aria-label={t.options}
          onKeyDown={({ key }) => key === "Escape" && setOpen(false)}
        >
          {!onlineStyle.value && <Borders />}
          <RangeChoice />
          {OVERLAYS.map(({ name, Options }) => Options && <Options key={name} />)}
        </section>
      )}
    </>
  );
}

function Borders() {
  const choose = (on: boolean) => {
    borders.value = on ? "on" : "off";
  };
  return (
    <div class="field">
      <label class="checkbox">
        <input
          type="checkbox"
          checked={borders.value === "on"}
          onChange={(event) => choose(event.currentTarget.checked)}
        />
        {t.borders}
      </label>
      <small>{t.bordersNote}</small>
    </div>
  );
}

function RangeChoice() {
  return (
    <AircraftSelect
      label={t.rangeOf}
      hint={t.rangeNote}
      value={rangeOf.value?.name ?? ""}
      others={[["", t.noRange]]}
      onChange={(name, aircraft) => {
        rangeOf.value = aircraft ? { name, km: aircraft.range_km } : null;
      }}
    />
  );
}
