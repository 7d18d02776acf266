import { ChevronRight, ClipboardList } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Plan, Schemas } from "../api/types";
import { formatDistance } from "../format";
import { planChanges } from "../state/changes";
import { sessionId } from "../state/navigation";
import { EmptyState } from "../ui/EmptyState";
import { SearchField } from "../ui/fields";
import { useResource } from "../ui/hooks";
import { Problems } from "../ui/Notice";
import { Pager } from "../ui/Pager";
import { Loading, Panel } from "../ui/Panel";
import { common } from "../ui/strings";
import { PlanDetails } from "./PlanDetails";
import { t } from "./strings";
import "./plans.css";

const PAGE = 30;
const SEARCH_FROM = 6;

export function PlansView() {
  const { data, problems } = useResource(
    (signal) => api<Schemas["View"]>("GET", "core/domain/view", { query: { session_id: sessionId.value }, signal }),
    [planChanges.value],
  );
  return (
    <Panel title={t.plans}>
      <Problems problems={problems} />
      {data ? <PlanList plans={data.plans} /> : !problems.length && <Loading />}
    </Panel>
  );
}

function PlanList({ plans }: { plans: Plan[] }) {
  const [{ text, offset }, setFilter] = useState({ text: "", offset: 0 });
  const [openId, setOpenId] = useState(plans[0]?.id);
  if (!plans.length) {
    return (
      <EmptyState icon={ClipboardList} title={t.none}>
        <p>{t.noneBody}</p>
        <code>{t.example}</code>
      </EmptyState>
    );
  }
  const found = plans.filter(({ name, airport_codes, flight_number }) =>
    [name, ...airport_codes, flight_number].join(" ").toLowerCase().includes(text.trim().toLowerCase()),
  );
  return (
    <>
      {(plans.length >= SEARCH_FROM || text) && (
        <SearchField
          label={t.search}
          value={text}
          onInput={(event) => setFilter({ text: event.currentTarget.value, offset: 0 })}
        />
      )}
      {!found.length && <p class="muted">{common.nothingFound}</p>}
      {found.slice(offset, offset + PAGE).map((plan) => {
        const open = plan.id === openId;
        return (
          <section key={plan.id} class="card plan" aria-label={plan.name}>
            <button type="button" aria-expanded={open} onClick={() => setOpenId(open ? undefined : plan.id)}>
              <span class="two-lines">
                <strong>{plan.name}</strong>
                <small>
                  {plan.airport_codes.join(" → ")} · {formatDistance(plan.distance_km)}
                </small>
              </span>
              <span class="badge push-right">v{plan.version}</span>
              <ChevronRight class="chevron" aria-hidden />
            </button>
            {open && <PlanDetails key={plan.version} plan={plan} />}
          </section>
        );
      })}
      <Pager offset={offset} size={PAGE} total={found.length} onChange={(next) => setFilter({ text, offset: next })} />
    </>
  );
}
