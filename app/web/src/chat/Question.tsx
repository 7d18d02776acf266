import { Mic, Pencil, Terminal } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Conversation } from "../state/conversation";
import type { Turn } from "../state/turn";
import { CopyButton } from "../ui/CopyButton";
import { IconButton } from "../ui/IconButton";
import { common } from "../ui/strings";
import { excessOf, isSendable } from "./length";
import { t } from "./strings";
import { focusComposer, isSendKey, useAutoHeight } from "./textarea";

export function Question({ chat, turn }: { chat: Conversation; turn: Turn }) {
  const [editing, setEditing] = useState(false);
  function send(text: string) {
    chat.send(text);
    // The edit takes the place of a message that never left.
    if (!turn.reply.value && !turn.sending.value) chat.discard(turn);
    focusComposer();
  }
  if (editing) return <Editor original={turn.text} send={send} close={() => setEditing(false)} />;

  const source = turn.reply.value?.source;
  return (
    <div class="question">
      <h2 class="visually-hidden">{t.you}</h2>
      <div class={source === "command" ? "bubble command" : "bubble"}>
        {source === "command" && <Terminal role="img" aria-label={t.command} />}
        {source === "voice" && <Mic role="img" aria-label={t.spoken} />}
        <p>{turn.text}</p>
      </div>
      <div class="question-actions">
        <CopyButton text={turn.text} />
        <IconButton class="small" icon={Pencil} label={t.editAndResend} onClick={() => setEditing(true)} />
      </div>
    </div>
  );
}

function Editor({ original, send, close }: { original: string; send: (text: string) => void; close: () => void }) {
  const [text, setText] = useState(original);
  const field = useRef<HTMLTextAreaElement>(null);
  useAutoHeight(field, text);
  useLayoutEffect(() => field.current?.focus(), []);

  function submit(event: Event) {
    event.preventDefault();
    if (!isSendable(text)) return;
    send(text.trim());
    close();
  }
  return (
    <form class="composer-box" onSubmit={submit}>
      <textarea
        ref={field}
        rows={1}
        aria-label={t.editAndResend}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => (event.key === "Escape" ? close() : isSendKey(event) && submit(event))}
      />
      <div class="composer-tools">
        {excessOf(text) > 0 && (
          <p class="composer-note over" role="alert">
            {t.tooLong(excessOf(text))}
          </p>
        )}
        <button type="button" class="button small push-right" onClick={close}>
          {common.cancel}
        </button>
        <button type="submit" class="button small primary" disabled={!isSendable(text)}>
          {t.send}
        </button>
      </div>
    </form>
  );
}
