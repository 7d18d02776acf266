import { useId } from "preact/hooks";
import { type FleetAircraft, useFleet } from "./data";
import { t } from "./strings";

interface Props {
  label: string;
  hint?: string;
  value: string;
  /** Choices besides the fleet's, each a value and its words. */
  others: [string, string][];
  onChange: (value: string, aircraft?: FleetAircraft) => void;
}

export function AircraftSelect({ label, hint, value, others, onChange }: Props) {
  const id = useId();
  const fleet = useFleet().data?.aircraft ?? [];
  const named = fleet.map(({ name, example }) => [name ?? "", example ? `${name} (${t.example})` : name]);
  const options = [...others, ...named];
  // A plan's aircraft may have left the fleet.
  if (!options.some(([option]) => option === value)) options.push([value, value]);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        class="input"
        value={value}
        onChange={({ currentTarget: { value } }) =>
          onChange(
            value,
            fleet.find(({ name }) => name === value),
          )
        }
      >
        {options.map(([option, words]) => (
          <option key={option} value={option ?? ""}>
            {words}
          </option>
        ))}
      </select>
      {hint && <small>{hint}</small>}
    </div>
  );
}
