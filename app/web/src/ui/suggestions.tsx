import { useEffect, useId, useState } from "preact/hooks";

export interface Suggestion {
  code: string;
  title: string;
  detail?: string;
  pick: () => void;
}

/** Whether a key press belongs to an input method. Safari ends a composition with keyCode 229 alone. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/**
 * A list under a text field that keeps the focus. Arrows move, Enter picks and Escape hides it until `query` changes.
 * With `preselect`, the first entry is active from the start.
 */
export function useSuggestions(label: string, query: string, suggestions: Suggestion[], preselect: boolean) {
  const id = useId();
  const [moved, setMoved] = useState<{ query: string; index: number | "hidden" } | null>(null);
  const index = moved?.query === query ? moved.index : preselect ? 0 : -1;
  const shown = index === "hidden" ? [] : suggestions;
  const active = index === "hidden" ? -1 : Math.min(index, shown.length - 1);

  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);

  function pick(suggestion: Suggestion) {
    setMoved(null);
    suggestion.pick();
  }

  /** Returns whether it used the key. */
  function onKeyDown(event: KeyboardEvent): boolean {
    if (!shown.length || isComposing(event) || event.shiftKey) return false;
    const chosen = shown[event.key === "Tab" ? Math.max(active, 0) : active];
    if (event.key === "ArrowDown") setMoved({ query, index: (active + 1) % shown.length });
    else if (event.key === "ArrowUp") setMoved({ query, index: (active < 1 ? shown.length : active) - 1 });
    else if (event.key === "Escape") setMoved({ query, index: "hidden" });
    else if (chosen && (event.key === "Enter" || event.key === "Tab")) pick(chosen);
    else return false;
    event.preventDefault();
    return true;
  }

  const list = shown.length > 0 && (
    <div id={id} class="suggestions" role="listbox" aria-label={label}>
      {shown.map((suggestion, at) => (
        <button
          key={suggestion.code}
          id={`${id}-${at}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={at === active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => pick(suggestion)}
        >
          <span class="code">{suggestion.code}</span>
          <span class="two-lines">
            <span>{suggestion.title}</span>
            {suggestion.detail && <small>{suggestion.detail}</small>}
          </span>
        </button>
      ))}
    </div>
  );
  const aria = {
    "aria-autocomplete": "list",
    "aria-controls": list ? id : undefined,
    "aria-activedescendant": active < 0 ? undefined : `${id}-${active}`,
  } as const;
  return { list, aria, onKeyDown };
}
