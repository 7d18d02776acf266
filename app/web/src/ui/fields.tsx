import { Search } from "lucide-preact";
import type { ComponentChildren, ComponentProps } from "preact";
import { useId } from "preact/hooks";
import { parseDegrees } from "../map/degrees";
import { common } from "./strings";

export type InputProps = ComponentProps<"input">;

export function Field({ label, hint, ...input }: InputProps & { label: string; hint?: string }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input id={id} class="input" autocomplete="off" aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function SearchField({ label, ...input }: InputProps & { label: string }) {
  return (
    <div class="search-field">
      <Search aria-hidden />
      <input class="input" autocomplete="off" maxLength={100} aria-label={label} placeholder={label} {...input} />
    </div>
  );
}

/** Two fields of a form, which `readCoordinates` reads back. */
export function CoordinateFields({ lat, lon }: { lat?: number; lon?: number }) {
  const check = (axis: "lat" | "lon", input: HTMLInputElement) => {
    const valid = parseDegrees(input.value, axis) !== null;
    input.setCustomValidity(valid ? "" : common.badDegrees(axis === "lat" ? 90 : 180));
  };
  const field = (axis: "lat" | "lon", label: string, value?: number) => (
    <Field
      label={label}
      name={axis}
      required
      defaultValue={value?.toFixed(6).replace(/\.?0+$/, "")}
      onInput={(event) => check(axis, event.currentTarget)}
    />
  );
  return (
    <div class="columns">
      {field("lat", common.latitude, lat)}
      {field("lon", common.longitude, lon)}
    </div>
  );
}

export const readText = (form: FormData, name: string) => String(form.get(name) ?? "").trim();

export function readCoordinates(form: FormData): { lat: number; lon: number } {
  const read = (axis: "lat" | "lon") => parseDegrees(readText(form, axis), axis) ?? Number.NaN;
  return { lat: read("lat"), lon: read("lon") };
}

interface SegmentedProps<T> {
  label: string;
  value: T;
  options: [T, ComponentChildren][];
  onChange: (value: T) => void;
}

export function Segmented<T extends string>({ label, value, options, onChange }: SegmentedProps<T>) {
  const name = useId();
  return (
    <fieldset class="segmented">
      <legend>{label}</legend>
      <div>
        {options.map(([option, content]) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {content}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
