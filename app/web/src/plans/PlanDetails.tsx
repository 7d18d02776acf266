import { Download, MapPinned, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api, apiUrl } from "../api/client";
import type { Plan, Schemas } from "../api/types";
import { formatDateTime } from "../format";
import { planChanges } from "../state/changes";
import { isPhone } from "../state/navigation";
import { showOnMap } from "../state/workspace";
import { confirmAction } from "../ui/Dialog";
import { useAction } from "../ui/hooks";
import { IconButton } from "../ui/IconButton";
import { Problems } from "../ui/Notice";
import { Loading } from "../ui/Panel";
import { common } from "../ui/strings";
import { Itinerary } from "./Itinerary";
import { t } from "./strings";

const FORMATS = ["GeoJSON", "GPX", "KML", "CSV"];

const show = ({ route, name }: Schemas["PlanVersion"]) => showOnMap({ airports: [], route, title: name });

export function PlanDetails({ plan }: { plan: Plan }) {
  const path = `core/domain/plans/${plan.id}`;
  const [history, setHistory] = useState<Schemas["PlanHistory"]>({ versions: [], before: null });
  const [version, setVersion] = useState(plan.version);
  const load = useAction(async () => {
    const page = await api<Schemas["PlanHistory"]>("GET", path, { query: { before: history.before } });
    setHistory({ versions: [...history.versions, ...page.versions], before: page.before });
  });
  const remove = useAction(async () => {
    if (!(await confirmAction({ title: t.deleteTitle, body: t.deleteBody(plan.name), action: common.delete }))) return;
    await api("DELETE", path);
    showOnMap(null);
    planChanges.value++;
  });
  const shown = history.versions.find((each) => each.version === version);
  useEffect(() => void load.run(), []);
  useEffect(() => {
    if (shown && !isPhone.value) show(shown);
  }, [shown]);

  if (!shown) return load.problems.length ? <Problems problems={load.problems} /> : <Loading />;
  return (
    <div class="stack">
      <div class="row">
        <select
          class="input"
          aria-label={t.version}
          value={version}
          onChange={(event) => setVersion(Number(event.currentTarget.value))}
        >
          {history.versions.map((each) => (
            <option key={each.version} value={each.version}>
              {t.version} {each.version} · {formatDateTime(each.saved_at)}
            </option>
          ))}
        </select>
        {history.before != null && (
          <button type="button" class="button quiet small" onClick={() => load.run()}>
            {t.olderVersions}
          </button>
        )}
        {shown.flight_number && <small>{t.flight(shown.flight_number)}</small>}
        <IconButton class="push-right" icon={MapPinned} label={common.showOnMap} onClick={() => show(shown)} />
        <IconButton icon={Trash2} label={common.delete} onClick={() => remove.run()} />
      </div>
      <Itinerary route={shown.route} />
      {shown.notes && <p class="notes">{shown.notes}</p>}
      <Problems problems={[...load.problems, ...remove.problems]} />
      <div class="row">
        <Download class="muted" aria-hidden />
        {FORMATS.map((format) => (
          <a
            key={format}
            class="button small"
            href={apiUrl(`${path}/export`, { format: format.toLowerCase(), version })}
            aria-label={`${t.export}: ${format}`}
            download
          >
            {format}
          </a>
        ))}
      </div>
    </div>
  );
}
