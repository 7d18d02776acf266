import { useSignal } from "@preact/signals";
import { ArrowUp, Square, Terminal } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Conversation } from "../state/conversation";
import { isPhone } from "../state/navigation";
import { status } from "../state/service";
import { IconButton } from "../ui/IconButton";
import { useSuggestions } from "../ui/suggestions";
import { toastError } from "../ui/toast";
import { VoiceInput } from "../voice/VoiceInput";
import { usageOf, useCompletions } from "./commands";
import { ModelChip, ModelNotice } from "./ModelStatus";
import { t } from "./strings";
import { isSendKey, useAutoHeight } from "./textarea";

export function Composer({ chat }: { chat: Conversation }) {
  const draftKey = `chat-agent.draft.${chat.id}`;
  // A signal, so that a second Enter sees the emptied text even before the next render.
  const text = useSignal(sessionStorage.getItem(draftKey) ?? "");
  const field = useRef<HTMLTextAreaElement>(null);
  const [focused, setFocused] = useState(false);
  useAutoHeight(field, text.value);
  useEffect(() => {
    if (!isPhone.value) field.current?.focus();
  }, []);

  function write(value: string) {
    text.value = value;
    if (value) sessionStorage.setItem(draftKey, value);
    else sessionStorage.removeItem(draftKey);
    field.current?.focus();
  }

  const { entries, unfinished } = useCompletions(text.value);
  const complete = (word: string) => write(`${text.value.replace(/\S*$/, "")}${word} `);
  const choices = focused ? entries.map((entry) => ({ ...entry, pick: () => complete(entry.code) })) : [];
  const suggestions = useSuggestions(t.commands, text.value, choices, unfinished);
  const excess = () => Array.from(text.value.trim()).length - (status.value?.max_text_chars ?? Infinity);
  const sendable = () => text.value.trim() !== "" && excess() <= 0;

  function submit(event: Event) {
    event.preventDefault();
    if (!sendable()) return;
    chat.send(text.value.trim());
    write("");
  }

  function onKeyDown(event: KeyboardEvent) {
    if (suggestions.onKeyDown(event)) return;
    if (isSendKey(event)) submit(event);
    else if (event.key === "ArrowUp" && !text.value) write(chat.turns.value.at(-1)?.text ?? "");
  }

  const active = chat.active.value;
  const usage = usageOf(text.value);
  return (
    <div class="composer">
      <ModelNotice />
      <form class="composer-box" onSubmit={submit}>
        {suggestions.list}
        <textarea
          ref={field}
          id="composer"
          rows={1}
          aria-label={t.message}
          aria-describedby="composer-note"
          placeholder={t.placeholder}
          enterkeyhint="send"
          value={text.value}
          onInput={(event) => write(event.currentTarget.value)}
          onKeyDown={onKeyDown}
          onFocus={() => setFocused(true)}
          onBlur={() => setFocused(false)}
          {...suggestions.aria}
        />
        <div class="composer-tools">
          <IconButton icon={Terminal} label={t.commands} disabled={text.value !== ""} onClick={() => write("/")} />
          <div class="model-slot">
            <ModelChip />
          </div>
          {active && (
            <button type="button" class="button stop" onClick={() => chat.cancel(active).catch(toastError)}>
              <Square aria-hidden /> {t.stop}
            </button>
          )}
          <VoiceInput key={chat.id} sessionId={chat.id} beforeSpeaking={() => chat.aircraft.saved()} />
          <IconButton type="submit" class="send" icon={ArrowUp} label={t.send} disabled={!sendable()} />
        </div>
      </form>
      <p id="composer-note" class={excess() > 0 ? "composer-note over" : "composer-note"}>
        {excess() > 0 ? t.tooLong(excess()) : usage ? <span class="mono">{usage}</span> : t.disclaimer}
      </p>
    </div>
  );
}
