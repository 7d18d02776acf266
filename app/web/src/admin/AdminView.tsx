import { Server } from "lucide-preact";
import type { Schemas } from "../api/types";
import { formatTime } from "../format";
import { EmptyState } from "../ui/EmptyState";
import { Problems } from "../ui/Notice";
import { Loading, Panel } from "../ui/Panel";
import { usePolled } from "./polling";
import { t } from "./strings";
import { TaskTable } from "./TaskTable";
import "./admin.css";

export function AdminView() {
  const nodes = usePolled<Schemas["Nodes"]>("ops/nodes");
  const tasks = usePolled<Schemas["TaskList"]>("ops/tasks");
  return (
    <Panel title={t.title}>
      <div class="stack admin">
        <Problems problems={nodes.error ? nodes.problems : tasks.problems} />
        {!nodes.data && !nodes.error && <Loading />}
        {nodes.data && <NodeCards nodes={nodes.data.nodes} />}
        {tasks.data && <TaskTable tasks={tasks.data.tasks} />}
      </div>
    </Panel>
  );
}

function NodeCards({ nodes }: { nodes: Schemas["Node"][] }) {
  if (nodes.length === 0) {
    return (
      <EmptyState icon={Server} title={t.noNodes}>
        <p>{t.startNode}</p>
        <code>chat-agent node --config node.toml</code>
      </EmptyState>
    );
  }
  return (
    <ul class="node-cards" aria-label={t.nodes}>
      {nodes.map((node) => (
        <li key={node.name} class="card stack">
          <div class="row">
            <h2>{node.name}</h2>
            <span class={`badge ${node.online ? "success" : "danger"}`}>{node.online ? t.online : t.offline}</span>
          </div>
          <dl>
            {node.stacks.map((stack) => (
              <div key={stack.name} class="row">
                <dt>{stack.name}</dt>
                <dd class={stack.version ? "mono" : "muted"}>{stack.version ?? t.noVersion}</dd>
              </div>
            ))}
          </dl>
          <p class="muted">{node.online ? t.agent(node.agent_version) : t.lastSeen(formatTime(node.seen_at))}</p>
        </li>
      ))}
    </ul>
  );
}
