import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Airport, Schemas } from "../api/types";
import { dataChanges } from "../state/changes";
import { conversation, selectAirport } from "../state/workspace";
import { FormDialog } from "../ui/Dialog";
import { CoordinateFields, Field, readCoordinates, readText, Segmented } from "../ui/fields";
import { common } from "../ui/strings";
import { patchAirport } from "./data";
import { t } from "./strings";

function readAirport(form: FormData) {
  const runway_m = Number(form.get("runway_m")) || null;
  return {
    name: readText(form, "name"),
    name_ru: readText(form, "name_ru") || null,
    aliases: readText(form, "aliases")
      .split(",")
      .map((alias) => alias.trim())
      .filter(Boolean),
    timezone: readText(form, "timezone") || null,
    runway_m,
    paved: runway_m ? form.has("paved") : null,
    ...readCoordinates(form),
  } satisfies Schemas["AirportPatch"];
}

/** A private airfield has one runway of its own; the catalogue's runways are not edited here. */
function ownRunway({ origin, runways }: Partial<Airport>) {
  const runway = origin === "private" ? runways?.[0] : undefined;
  return { runway_m: runway?.length_m ?? null, paved: runway?.paved ?? null };
}

function SharedFields({ airport }: { airport: Partial<Airport> }) {
  const { runway_m, paved } = ownRunway(airport);
  return (
    <>
      <Field label={t.name} name="name" required maxLength={120} defaultValue={airport.name} />
      <div class="columns">
        <Field label={t.nameRu} name="name_ru" maxLength={120} defaultValue={airport.name_ru ?? ""} />
        <Field label={t.timezone} name="timezone" list="time-zones" defaultValue={airport.timezone ?? ""} />
      </div>
      <datalist id="time-zones">
        {Intl.supportedValuesOf("timeZone").map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
      <Field label={t.aliases} hint={t.aliasesHint} name="aliases" defaultValue={airport.aliases?.join(", ")} />
      <CoordinateFields lat={airport.lat} lon={airport.lon} />
      {airport.origin === "private" && (
        <div class="columns">
          <Field label={t.runwayLength} name="runway_m" type="number" min={1} defaultValue={runway_m?.toString()} />
          <label class="checkbox">
            <input type="checkbox" name="paved" defaultChecked={paved ?? false} /> {t.runwayPaved}
          </label>
        </div>
      )}
      <small>{t.shared}</small>
    </>
  );
}

export function AirportEditor({ airport, onClose }: { airport: Airport; onClose: () => void }) {
  const [original] = useState(airport);
  const [status, setStatus] = useState(original.status);
  async function save(form: FormData) {
    // Only what was changed, so that catalogue updates and a colleague's edits still reach the rest.
    const before: Record<string, unknown> = { ...original, ...ownRunway(original) };
    const changes = Object.entries({ ...readAirport(form), status }).filter(
      ([field, value]) => String(value) !== String(before[field]),
    );
    if (changes.length) await patchAirport(original.code, Object.fromEntries(changes));
  }
  return (
    <FormDialog title={t.editAirport(original.code)} onClose={onClose} onSubmit={save}>
      <Segmented
        label={t.status}
        value={status}
        onChange={setStatus}
        options={[
          ["open", t.open],
          ["closed", common.closed],
        ]}
      />
      <SharedFields airport={original} />
    </FormDialog>
  );
}

export function NewAirfield({ onClose }: { onClose: () => void }) {
  async function save(form: FormData) {
    const body: Schemas["NewAirfield"] = { ...readAirport(form), code: readText(form, "code") };
    const { code } = await api<Airport>("POST", "core/domain/airports", { body });
    dataChanges.value++;
    selectAirport(code);
  }
  return (
    <FormDialog title={t.addAirfield} onClose={onClose} onSubmit={save}>
      <Field label={t.code} hint={t.codeHint} name="code" required pattern="[A-Za-z0-9][A-Za-z0-9\-]{2,9}" />
      <SharedFields airport={{ ...conversation.value.aircraft.position.peek(), origin: "private" }} />
    </FormDialog>
  );
}
