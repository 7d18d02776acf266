import { useState } from "preact/hooks";
import { status } from "../state/service";
import { Dialog } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { CodeBlock } from "./CodeBlock";
import { t } from "./strings";

/** Names the model in use, and opens how to connect another. */
export function ModelChip() {
  const [open, setOpen] = useState(false);
  const model = status.value?.model;
  if (!model) return null;
  const name = model.name?.split("/").at(-1) ?? (model.state === "off" ? t.noModel : t.model);
  return (
    <>
      <button type="button" class="button quiet small model-chip" title={t.model} onClick={() => setOpen(true)}>
        <span class="dot" data-state={model.state} />
        <span class="truncate">{name}</span>
        {model.small && <span class="badge warning">{t.small}</span>}
      </button>
      {open && (
        <Dialog title={t.model} onClose={() => setOpen(false)}>
          <div class="stack">
            {model.name && (
              <p>
                <strong>{model.name}.</strong> {model.embedded ? t.embedded : t.external}
              </p>
            )}
            {model.small && (
              <Notice tone="warning" title={t.smallTitle}>
                {t.smallBody}
              </Notice>
            )}
            <ModelNotice />
            <p>{t.connect}</p>
            <CodeBlock text="CHAT_AGENT_LLM_URL=http://gpu-box:8000/v1" />
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Says why a question cannot be answered yet. */
export function ModelNotice() {
  const model = status.value?.model;
  if (!model || model.state === "ready") return null;
  const name = model.name ?? t.theModel;
  const title = {
    downloading: t.downloading(name),
    loading: t.modelLoading(name),
    down: t.modelDown,
    off: t.modelOff,
  }[model.state];
  const progress = model.state === "downloading" ? model.progress : null;
  return (
    <Notice
      tone={model.state === "down" ? "warning" : "info"}
      title={progress == null ? title : `${title} · ${Math.floor(progress * 100)}%`}
    >
      {progress != null && <progress value={progress} aria-label={title} />}
      {model.state === "down" && <p>{model.detail}</p>}
      <p>{t.commandsWork}</p>
    </Notice>
  );
}
