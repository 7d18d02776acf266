import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { formatElapsed, formatTime } from "../format";
import { Dialog } from "../ui/Dialog";
import { useAction } from "../ui/hooks";
import { Problems } from "../ui/Notice";
import { usePolled } from "./polling";
import { t } from "./strings";

type Summary = Schemas["TaskSummary"];

const TONES = { queued: "", running: "accent", completed: "success", failed: "danger" };

const targetOf = (task: Summary) => [task.node, task.stack, task.service].filter(Boolean).join(" / ");

function actionOf({ action, version }: Summary): string {
  return action === "release" || action === "rollback" ? `${action} ${version}` : action;
}

function durationOf({ started_at, finished_at }: Summary): string {
  return started_at && finished_at ? formatElapsed(Date.parse(finished_at) - Date.parse(started_at)) : "";
}

export function TaskTable({ tasks }: { tasks: Summary[] }) {
  const [opened, setOpened] = useState<Summary>();
  if (tasks.length === 0) return <p class="muted">{t.noTasks}</p>;
  return (
    <>
      <h2>{t.tasks}</h2>
      <div class="table-scroll">
        <table class="table">
          <thead>
            <tr>
              {[t.action, t.target, t.state, t.askedBy, t.askedAt, t.took].map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tasks.map((task) => (
              <tr key={task.task_id}>
                <td>
                  <button type="button" class="button small mono" onClick={() => setOpened(task)}>
                    {actionOf(task)}
                  </button>
                </td>
                <td>{targetOf(task)}</td>
                <td>
                  <StateBadge task={task} />
                </td>
                <td>{task.asked_by}</td>
                <td>{formatTime(task.created_at)}</td>
                <td>{durationOf(task)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {opened && <TaskDialog summary={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function StateBadge({ task }: { task: Summary }) {
  const code = task.error?.code;
  if (code === "outcome_unknown") return <span class="badge warning">{t.unknown}</span>;
  return (
    <span class={`badge ${TONES[task.state]}`}>{code === "rolled_back" ? t.rolledBack : t.states[task.state]}</span>
  );
}

function TaskDialog({ summary, onClose }: { summary: Summary; onClose: () => void }) {
  const path = `ops/tasks/${summary.task_id}`;
  const { data, problems, reload } = usePolled<Schemas["Task"]>(path);
  const cancel = useAction(() => api("DELETE", path).finally(reload));
  const task = data ?? summary;
  return (
    <Dialog title={`${actionOf(task)} · ${targetOf(task)}`} onClose={onClose} wide>
      <div class="stack">
        <div class="row">
          <StateBadge task={task} />
          <span class="mono muted">{task.task_id}</span>
        </div>
        <Problems problems={[...(task.error ? [task.error] : []), ...cancel.problems, ...problems]} />
        {data && (
          <textarea
            class="input mono task-output"
            aria-label={t.output}
            placeholder={t.noOutput}
            readOnly
            value={data.output}
          />
        )}
        {task.state === "queued" && (
          <div class="dialog-actions">
            <button type="button" class="button danger" disabled={cancel.busy} onClick={cancel.run}>
              {t.cancel}
            </button>
          </div>
        )}
      </div>
    </Dialog>
  );
}
