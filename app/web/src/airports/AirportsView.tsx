import { Plus, TowerControl, Trash2, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { formatDateTime, placeLocation, placeName } from "../format";
import { dataChanges } from "../state/changes";
import { isAdmin } from "../state/service";
import { selectAirport, selectedAirport } from "../state/workspace";
import { confirmAction } from "../ui/Dialog";
import { EmptyState } from "../ui/EmptyState";
import { SearchField } from "../ui/fields";
import { useResource } from "../ui/hooks";
import { IconButton } from "../ui/IconButton";
import { Problems } from "../ui/Notice";
import { Pager } from "../ui/Pager";
import { Panel } from "../ui/Panel";
import { common } from "../ui/strings";
import { toastError } from "../ui/toast";
import { NewAirfield } from "./AirportEditor";
import { useAirportSearch } from "./data";
import { t } from "./strings";
import "./airports.css";

const PAGE = 50;

export function AirportsView() {
  const [text, setText] = useState("");
  const [adding, setAdding] = useState(false);
  const { places, problems, current } = useAirportSearch(text, 20);
  const addButton = isAdmin.value && (
    <button type="button" class="button" onClick={() => setAdding(true)}>
      <Plus aria-hidden /> {t.addAirfield}
    </button>
  );
  return (
    <Panel title={t.airports} actions={addButton}>
      <SearchField label={t.findHint} value={text} onInput={(event) => setText(event.currentTarget.value)} />
      <Problems problems={problems} />
      {text.trim() ? (
        <ul class="airport-list">
          {places.map((place) => (
            <Row key={place.code} code={place.code} title={placeName(place)} detail={placeLocation(place)}>
              {place.status === "closed" && <span class="badge danger">{common.closed}</span>}
            </Row>
          ))}
          {current && !places.length && <li class="muted">{common.nothingFound}</li>}
        </ul>
      ) : (
        <>
          <Edits />
          <Catalogue />
        </>
      )}
      {adding && <NewAirfield onClose={() => setAdding(false)} />}
    </Panel>
  );
}

interface RowProps {
  code: string;
  title: string;
  detail: string;
  children: ComponentChildren;
}

function Row({ code, title, detail, children }: RowProps) {
  return (
    <li class={selectedAirport.value === code ? "current" : ""}>
      <button type="button" onClick={() => selectAirport(code)}>
        <span class="code">{code}</span>
        <span class="two-lines">
          <span class="truncate">{title}</span>
          <small class="truncate">{detail}</small>
        </span>
      </button>
      {children}
    </li>
  );
}

async function undo({ code, private: own }: Schemas["LocalEdit"]) {
  const question = own
    ? { title: t.removeTitle(code), body: t.removeBody, action: common.delete }
    : { title: t.resetTitle(code), body: t.resetBody, action: t.reset };
  if (!(await confirmAction(question))) return;
  await api("DELETE", `core/domain/edits/${encodeURIComponent(code)}`);
  if (own && selectedAirport.value === code) selectedAirport.value = null;
  dataChanges.value++;
}

function Edits() {
  const [offset, setOffset] = useState(0);
  const { data, problems } = useResource(
    (signal) => api<Schemas["LocalEdits"]>("GET", "core/domain/edits", { query: { offset, limit: PAGE }, signal }),
    [offset, dataChanges.value],
  );
  if (!data) return <Problems problems={problems} />;
  if (!data.total) {
    return (
      <EmptyState icon={TowerControl} title={t.noEdits}>
        {isAdmin.value && <p>{t.noEditsBody}</p>}
      </EmptyState>
    );
  }
  return (
    <section>
      <h2 class="section-title">{t.edits}</h2>
      <ul class="airport-list">
        {data.edits.map((edit) => (
          <Row key={edit.code} code={edit.code} title={edit.name} detail={formatDateTime(edit.edited_at)}>
            {edit.changes.status === "closed" && <span class="badge danger">{common.closed}</span>}
            {edit.private && <span class="badge">{t.private}</span>}
            {isAdmin.value && (
              <IconButton
                icon={edit.private ? Trash2 : Undo2}
                label={`${edit.private ? common.delete : t.reset}: ${edit.code}`}
                onClick={() => undo(edit).catch(toastError)}
              />
            )}
          </Row>
        ))}
      </ul>
      <Pager offset={offset} size={PAGE} total={data.total} onChange={setOffset} />
    </section>
  );
}

function Catalogue() {
  const { data } = useResource(
    (signal) => api<Schemas["CatalogueInfo"]>("GET", "core/domain/catalogue", { signal }),
    [dataChanges.value],
  );
  if (!data) return null;
  return (
    <section class="catalogue">
      <h2 class="section-title">{t.catalogue}</h2>
      <p>{t.size(data.airports)}</p>
      <ul lang="en">
        {data.sources.map(({ name, url, licence, date, provides }) => (
          <li key={name + provides} class="two-lines">
            {/^https?:/.test(url) ? (
              <a href={url} target="_blank" rel="noopener noreferrer">
                {name}
              </a>
            ) : (
              name
            )}
            <small>{[provides, licence, date].filter(Boolean).join(" · ")}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}
