import { useEffect } from "preact/hooks";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { dataChanges } from "../state/changes";
import { screenLink } from "../state/navigation";
import { showOnMap } from "../state/workspace";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/fields";
import { useAction, useResource } from "../ui/hooks";
import { Problems } from "../ui/Notice";
import { Loading, Panel } from "../ui/Panel";
import { PlanContent } from "./PlanContent";
import { t } from "./strings";

/** Before a link's token, in the address of the plans screen. */
export const SHARED = "shared:";

interface Props {
  planId: string;
  token: string | null;
  onChange: (token: string | null) => void;
  onClose: () => void;
}

export function ShareDialog({ planId, token, onChange, onClose }: Props) {
  const path = `core/domain/plans/${planId}/link`;
  const toggle = useAction(async () => {
    if (!token) return onChange((await api<Schemas["PlanLink"]>("POST", path, { body: {} })).token);
    await api("DELETE", path);
    onChange(null);
  });
  const address = token && new URL(`${screenLink("plans")}/${SHARED}${token}`, location.href).href;
  return (
    <Dialog title={t.share} onClose={onClose}>
      <div class="stack">
        <p class="muted">{t.shareBody}</p>
        {address && <Field label={t.link} readOnly value={address} onFocus={(event) => event.currentTarget.select()} />}
        <Problems problems={toggle.problems} />
        <div class="dialog-actions">
          {address && <CopyButton text={address} label={t.copyLink} caption={t.copyLink} />}
          <button type="button" class={token ? "button danger" : "button primary"} onClick={() => toggle.run()}>
            {token ? t.takeBack : t.makeLink}
          </button>
        </div>
      </div>
    </Dialog>
  );
}

export function SharedPlan({ token }: { token: string }) {
  const path = `core/domain/shared-plans/${encodeURIComponent(token)}`;
  const { data, problems } = useResource(
    (signal) => api<Schemas["SharedPlan"]>("GET", path, { signal }),
    [token, dataChanges.value],
  );
  const shared = problems.length ? undefined : data;
  useEffect(() => void (problems.length && showOnMap(null)), [problems.length]);
  return (
    <Panel title={shared?.plan.name ?? t.plans}>
      <Problems problems={problems} />
      {!shared && !problems.length && <Loading />}
      {shared && (
        <div class="stack">
          <small>{t.sharedBy(shared.owner, shared.plan.version)}</small>
          <PlanContent plan={shared.plan} path={path} />
        </div>
      )}
    </Panel>
  );
}
