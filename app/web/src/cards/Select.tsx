import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  value: T | undefined;
  options: [T, string][];
  onChange: (value: T) => void;
  name?: string;
  required?: boolean;
}

export function Select<T extends string>({ label, options, onChange, ...select }: Props<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} class="input" onChange={(event) => onChange(event.currentTarget.value as T)} {...select}>
        {options.map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}
