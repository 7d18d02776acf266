import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Airport } from "../api/types";
import { dataChanges } from "../state/changes";
import { conversation, selectAirport } from "../state/workspace";
import { FormDialog } from "../ui/Dialog";
import { CoordinateFields, Field, readCoordinates, readText, Segmented } from "../ui/fields";
import { common } from "../ui/strings";
import { patchAirport } from "./data";
import { t } from "./strings";

function readAirport(form: FormData) {
  return {
    name: readText(form, "name"),
    name_ru: readText(form, "name_ru") || null,
    aliases: readText(form, "aliases")
      .split(",")
      .map((alias) => alias.trim())
      .filter(Boolean),
    timezone: readText(form, "timezone") || null,
    ...readCoordinates(form),
  };
}

function SharedFields({ airport }: { airport: Partial<Airport> }) {
  return (
    <>
      <div class="columns">
        <Field label={t.name} name="name" required maxLength={120} defaultValue={airport.name} />
        <Field label={t.nameRu} name="name_ru" maxLength={120} defaultValue={airport.name_ru ?? ""} />
      </div>
      <Field label={t.aliases} hint={t.aliasesHint} name="aliases" defaultValue={airport.aliases?.join(", ")} />
      <CoordinateFields lat={airport.lat} lon={airport.lon} />
      <Field label={t.timezone} name="timezone" list="time-zones" defaultValue={airport.timezone ?? ""} />
      <datalist id="time-zones">
        {Intl.supportedValuesOf("timeZone").map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
    </>
  );
}

export function AirportEditor({ airport, onClose }: { airport: Airport; onClose: () => void }) {
  const [original] = useState(airport);
  const [status, setStatus] = useState(original.status);
  async function save(form: FormData) {
    // Only what was changed, so that catalogue updates and a colleague's edits still reach the rest.
    const changes = Object.entries({ ...readAirport(form), status }).filter(
      ([field, value]) => String(value) !== String(original[field as keyof Airport]),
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
      <small>{t.shared}</small>
    </FormDialog>
  );
}

export function NewAirfield({ onClose }: { onClose: () => void }) {
  async function save(form: FormData) {
    const length = readText(form, "length");
    const runways = length ? [{ length_m: Number(length), paved: form.has("paved") }] : [];
    const body = { ...readAirport(form), code: readText(form, "code"), runways };
    const { code } = await api<Airport>("POST", "core/domain/airports", { body });
    dataChanges.value++;
    selectAirport(code);
  }
  return (
    <FormDialog title={t.addAirfield} onClose={onClose} onSubmit={save}>
      <Field label={t.code} hint={t.codeHint} name="code" required pattern="[A-Za-z0-9][A-Za-z0-9\-]{2,9}" />
      <SharedFields airport={conversation.value.aircraft.position.peek() ?? {}} />
      <div class="columns">
        <Field label={t.runwayLength} name="length" type="number" min={1} max={100_000} />
        <label class="checkbox">
          <input type="checkbox" name="paved" /> {t.runwayPaved}
        </label>
      </div>
      <small>{t.shared}</small>
    </FormDialog>
  );
}
