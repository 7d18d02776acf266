import { useState } from "preact/hooks";
import { useAirportSearch } from "../airports/data";
import { ApiError, api } from "../api/client";
import type { Flight, Schemas } from "../api/types";
import { placeName } from "../format";
import { dataChanges } from "../state/changes";
import { confirmAction, FormDialog } from "../ui/Dialog";
import { Field, readText, Segmented } from "../ui/fields";
import { t } from "./strings";

export const flightPath = (number: string) => `core/domain/flights/${encodeURIComponent(number)}`;

/** Saving replaces a flight of the same number, so adding one asks first. */
async function mayAdd(number: string): Promise<boolean> {
  try {
    const { flight_number } = await api<Flight>("GET", flightPath(number));
    return await confirmAction({ title: t.replaceTitle(flight_number), body: t.replaceBody, action: t.replace });
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return true;
    throw error;
  }
}

export function FlightEditor({ flight, onClose }: { flight?: Flight; onClose: () => void }) {
  const [mode, setMode] = useState<"at" | "in">(flight?.demo ? "in" : "at");
  const [to, setTo] = useState(flight?.to ?? "");
  const { places } = useAirportSearch(to, 7);
  const wallClock = flight?.departure_at?.slice(0, 16);

  function readDeparture(form: FormData) {
    const typed = readText(form, "departure");
    if (mode === "in") return { departure_in_minutes: Number(typed) };
    // An untouched time keeps its offset, which tells apart the two halves of a repeated autumn hour.
    return { departure_at: typed === wallClock && to === flight?.to ? flight.departure_at : typed };
  }

  async function save(form: FormData) {
    const number = flight?.flight_number ?? readText(form, "number");
    if (!flight && !(await mayAdd(number))) return;
    const minutes = { travel_minutes: Number(form.get("travel")), buffer_minutes: Number(form.get("buffer")) };
    const body: Schemas["FlightBody"] = { to, ...minutes, ...readDeparture(form) };
    await api("PUT", flightPath(number), { body });
    dataChanges.value++;
  }

  const minutesField = (label: string, name: string, value?: number) => (
    <Field label={label} name={name} type="number" min={0} required defaultValue={value?.toString()} />
  );
  const airport = places.find(({ code }) => code === to.trim().toUpperCase());
  return (
    <FormDialog title={flight ? t.editFlight(flight.flight_number) : t.addFlight} onClose={onClose} onSubmit={save}>
      <div class="columns">
        {!flight && <Field label={t.number} name="number" required maxLength={20} />}
        <Field
          label={t.to}
          hint={airport ? placeName(airport) : t.toHint}
          required
          list="flight-airports"
          value={to}
          onInput={(event) => setTo(event.currentTarget.value)}
        />
      </div>
      <datalist id="flight-airports">
        {places.map((place) => (
          <option key={place.code} value={place.code} label={placeName(place)} />
        ))}
      </datalist>
      <Segmented
        label={t.departure}
        value={mode}
        onChange={setMode}
        options={[
          ["at", t.atTime],
          ["in", t.inMinutes],
        ]}
      />
      <div key={mode}>
        {mode === "in" ? (
          minutesField(t.minutesFromNow, "departure", flight?.departure_in_minutes)
        ) : (
          <Field
            label={t.localTime}
            hint={t.localTimeHint}
            name="departure"
            type="datetime-local"
            required
            defaultValue={wallClock}
          />
        )}
      </div>
      <div class="columns">
        {minutesField(t.travelMinutes, "travel", flight?.travel_minutes)}
        {minutesField(t.bufferMinutes, "buffer", flight?.buffer_minutes ?? 30)}
      </div>
    </FormDialog>
  );
}
