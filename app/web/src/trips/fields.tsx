import { useId, useState } from "preact/hooks";
import { useAirportSearch } from "../airports/data";
import { placeName } from "../format";
import { Field } from "../ui/fields";

interface Props {
  label: string;
  hint: string;
  name: string;
  required?: boolean;
  start?: string;
}

/** Offers airports as it is typed in, and names the one whose code it holds. */
export function AirportField({ start = "", hint, ...input }: Props) {
  const id = useId();
  const [text, setText] = useState(start);
  const { places } = useAirportSearch(text, 7);
  const airport = places.find(({ code }) => code === text.trim().toUpperCase());
  return (
    <div>
      <Field
        {...input}
        hint={airport ? placeName(airport) : hint}
        list={id}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <datalist id={id}>
        {places.map((place) => (
          <option key={place.code} value={place.code} label={placeName(place)} />
        ))}
      </datalist>
    </div>
  );
}

/** Names part at commas and arrows. Codes, which are in capitals, part at spaces and hyphens as well. */
export function listOf(text: string): string[] {
  const codes = /^[A-Z]{2,4}([ -]+[A-Z]{2,4})+$/;
  return text
    .split(/;|→|,(?!\s*-?\d)/)
    .map((part) => part.trim())
    .flatMap((part) => (codes.test(part) ? part.split(/[ -]+/) : part || []));
}
