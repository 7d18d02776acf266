import { Pencil, PlaneTakeoff, Plus, Trash2, Upload } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Flight, Schemas } from "../api/types";
import { dataChanges } from "../state/changes";
import { isAdmin } from "../state/service";
import { confirmAction } from "../ui/Dialog";
import { EmptyState } from "../ui/EmptyState";
import { SearchField } from "../ui/fields";
import { useResource, useSettled } from "../ui/hooks";
import { IconButton } from "../ui/IconButton";
import { Problems } from "../ui/Notice";
import { Pager } from "../ui/Pager";
import { Loading, Panel } from "../ui/Panel";
import { common } from "../ui/strings";
import { toastError } from "../ui/toast";
import { FlightEditor, flightPath } from "./FlightEditor";
import { FlightTable } from "./FlightTable";
import { ImportDialog } from "./ImportDialog";
import { t } from "./strings";
import "./flights.css";

const PAGE = 50;
const COUNTDOWN_MS = 30_000;

async function remove({ flight_number }: Flight) {
  const question = { title: t.deleteTitle(flight_number), body: t.deleteBody, action: common.delete };
  if (!(await confirmAction(question))) return;
  await api("DELETE", flightPath(flight_number));
  dataChanges.value++;
}

export function FlightsView() {
  const [{ text, offset }, setFilter] = useState({ text: "", offset: 0 });
  const [dialog, setDialog] = useState<Flight | "add" | "import" | null>(null);
  const q = useSettled(text.trim());
  const { data, problems, reload } = useResource(
    (signal) => api<Schemas["Flights"]>("GET", "core/domain/flights", { query: { q, offset, limit: PAGE }, signal }),
    [q, offset, dataChanges.value],
  );
  useEffect(() => {
    const timer = setInterval(reload, COUNTDOWN_MS);
    return () => clearInterval(timer);
  }, []);

  const close = () => setDialog(null);
  const actions = (
    <>
      <button type="button" class="button" onClick={() => setDialog("add")}>
        <Plus aria-hidden /> {t.add}
      </button>
      <button type="button" class="button primary" onClick={() => setDialog("import")}>
        <Upload aria-hidden /> {t.import}
      </button>
    </>
  );
  const rowActions = (flight: Flight) => (
    <>
      <IconButton icon={Pencil} label={t.editFlight(flight.flight_number)} onClick={() => setDialog(flight)} />
      <IconButton
        icon={Trash2}
        label={`${common.delete} ${flight.flight_number}`}
        onClick={() => remove(flight).catch(toastError)}
      />
    </>
  );
  return (
    <Panel title={t.flights} actions={isAdmin.value && actions}>
      <div class="row flight-filter">
        <SearchField
          label={t.search}
          value={text}
          onInput={(event) => setFilter({ text: event.currentTarget.value, offset: 0 })}
        />
        {data && <small class="push-right">{t.count(data.total)}</small>}
      </div>
      <Problems problems={problems} />
      {!data && !problems.length && <Loading />}
      {data?.total === 0 && (
        <EmptyState icon={PlaneTakeoff} title={q ? common.nothingFound : t.none}>
          {!q && isAdmin.value && <p>{t.noneBody}</p>}
        </EmptyState>
      )}
      {data?.total ? <FlightTable flights={data.flights} actions={isAdmin.value ? rowActions : undefined} /> : null}
      <Pager offset={offset} size={PAGE} total={data?.total ?? 0} onChange={(to) => setFilter({ text, offset: to })} />
      {!isAdmin.value && <small>{t.readOnly}</small>}
      {dialog === "import" ? (
        <ImportDialog onClose={close} />
      ) : (
        dialog && <FlightEditor flight={dialog === "add" ? undefined : dialog} onClose={close} />
      )}
    </Panel>
  );
}
