import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "./hooks";
import { IconButton } from "./IconButton";
import { Problems } from "./Notice";
import { common } from "./strings";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children?: ComponentChildren;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, onClose, wide, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing, unlike removal, gives the focus back to whatever opened it.
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} class={wide ? "dialog wide" : "dialog"} aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
      <IconButton class="dialog-close" icon={X} label={common.close} onClick={onClose} />
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  /** The dialog closes when this succeeds; otherwise it shows why not, and keeps what was typed. */
  onSubmit: (form: FormData) => Promise<unknown>;
  action?: string;
  disabled?: boolean;
}

export function FormDialog({ onSubmit, action = common.save, disabled, children, ...dialog }: FormDialogProps) {
  const submit = useAction(async (form: HTMLFormElement) => {
    await onSubmit(new FormData(form));
    dialog.onClose();
  });
  return (
    <Dialog {...dialog}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit.run(event.currentTarget);
        }}
      >
        {children}
        <Problems problems={submit.problems} />
        <div class="dialog-actions">
          <button type="button" class="button" onClick={dialog.onClose}>
            {common.cancel}
          </button>
          <button type="submit" class="button primary" disabled={disabled || submit.busy}>
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

interface Question {
  title: string;
  body: string;
  action: string;
}

const question = signal<(Question & { answer: (agreed: boolean) => void }) | null>(null);

/** Asks before something that cannot be undone. */
export function confirmAction(asked: Question): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (agreed: boolean) => {
      question.value = null;
      resolve(agreed);
    };
    question.value = { ...asked, answer };
  });
}

export function Confirmation() {
  if (!question.value) return null;
  const { title, body, action, answer } = question.value;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      <p class="muted">{body}</p>
      <div class="dialog-actions">
        <button type="button" class="button" onClick={() => answer(false)}>
          {common.cancel}
        </button>
        <button type="button" class="button danger" onClick={() => answer(true)}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
