import { useState } from "preact/hooks";
import { placeLocation, placeName } from "../format";
import { selectAirport } from "../state/workspace";
import { SearchField } from "../ui/fields";
import { Problems } from "../ui/Notice";
import { common } from "../ui/strings";
import { useSuggestions } from "../ui/suggestions";
import { useAirportSearch } from "./data";
import { t } from "./strings";

export function AirportSearch() {
  const [text, setText] = useState("");
  const [focused, setFocused] = useState(false);
  const { places, problems, current } = useAirportSearch(text, 7);
  const choices = places.map((place) => ({
    code: place.code,
    title: placeName(place),
    detail: placeLocation(place),
    pick: () => {
      setText("");
      selectAirport(place.code);
    },
  }));
  const { list, aria, onKeyDown } = useSuggestions(t.airports, text, focused ? choices : [], current);
  return (
    <div class="airport-search">
      <SearchField
        id="map-search"
        role="combobox"
        label={t.find}
        aria-expanded={Boolean(list)}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onKeyDown={onKeyDown}
        {...aria}
      />
      {list}
      {focused && current && text.trim() && !places.length && (
        <p class="suggestions none" role="status">
          {common.nothingFound}
        </p>
      )}
      <Problems problems={problems} />
    </div>
  );
}
