import { CircleStop, Clock, MapPinned, RotateCcw } from "lucide-preact";
import type { Reply } from "../api/types";
import { formatDistance, formatPosition, formatTime } from "../format";
import type { Conversation } from "../state/conversation";
import type { Drawing } from "../state/drawing";
import type { Turn } from "../state/turn";
import { showOnMap } from "../state/workspace";
import { CopyButton } from "../ui/CopyButton";
import { Problems } from "../ui/Notice";
import { common } from "../ui/strings";
import { toastError } from "../ui/toast";
import { Markdown } from "./Markdown";
import { ProposalCard } from "./ProposalCard";
import { Steps } from "./Steps";
import { t } from "./strings";

interface Props {
  chat: Conversation;
  turn: Turn;
}

export function Answer({ chat, turn }: Props) {
  const reply = turn.reply.value;
  if (!reply) return <Delivery chat={chat} turn={turn} />;

  const unfinished = turn.unfinished.value;
  function bringBackMap({ target }: MouseEvent) {
    const onControl = target instanceof Element && target.closest("button, a, details");
    if (turn.drawing.value && !onControl && getSelection()?.isCollapsed) showOnMap(turn.drawing.value);
  }
  return (
    // biome-ignore lint/a11y: the map button in the footer does the same for a keyboard.
    <div class="answer" data-status={reply.status} aria-busy={unfinished} onClick={bringBackMap}>
      <h2 class="visually-hidden">{t.assistant}</h2>
      <Steps turn={turn} />
      {unfinished ? <Draft chat={chat} turn={turn} /> : <Result chat={chat} turn={turn} reply={reply} />}
    </div>
  );
}

function Delivery({ chat, turn }: Props) {
  const refusal = turn.refusal.value;
  if (!refusal.length) return <p class="progress-note late">{t.sending}</p>;
  return (
    <div class="answer">
      <Problems problems={refusal} />
      <div class="answer-footer">
        <span>{t.notSent}</span>
        <RetryButton onClick={() => chat.deliver(turn)} />
      </div>
    </div>
  );
}

function Draft({ chat, turn }: Props) {
  if (turn.draft.value) return <Markdown text={turn.draft.value} />;
  if (turn.status.value === "RUNNING") return <p class="progress-note">{t.thinking}</p>;
  return (
    <div class="row">
      <p class="progress-note late">{t.queued}</p>
      {chat.active.value !== turn && (
        <button type="button" class="button quiet small" onClick={() => chat.cancel(turn).catch(toastError)}>
          {common.cancel}
        </button>
      )}
    </div>
  );
}

function Result({ chat, turn, reply }: Props & { reply: Reply }) {
  const { status, result, snapshot } = reply;
  const drawing = turn.drawing.value;
  return (
    <>
      {result && <Markdown text={result} figures={reply.figures} />}
      {reply.warnings.map((warning) => (
        <Problems key={warning.code} tone="warning" problems={[warning]} />
      ))}
      <ProposalCard chat={chat} turn={turn} />
      <Problems problems={status === "FAILED" ? reply.errors : []} />
      <div class="answer-footer">
        {status === "CANCELLED" && (
          <span>
            <CircleStop aria-hidden /> {t.stopped}
          </span>
        )}
        {(status === "CANCELLED" || status === "FAILED") && <RetryButton onClick={() => chat.send(turn.text)} />}
        {drawing && <MapButton drawing={drawing} />}
        {result && <CopyButton text={result} />}
        <span class="push-right" title={t.snapshot(formatPosition(snapshot.position), snapshot.data_revision)}>
          <Clock aria-hidden /> {t.asOf(formatTime(snapshot.taken_at))}
        </span>
      </div>
    </>
  );
}

function RetryButton({ onClick }: { onClick: () => void }) {
  return (
    <button type="button" class="button small" onClick={(click) => click.detail < 2 && onClick()}>
      <RotateCcw aria-hidden /> {common.retry}
    </button>
  );
}

function MapButton({ drawing }: { drawing: Drawing }) {
  const { route, airports } = drawing;
  return (
    <button type="button" class="button small" title={common.showOnMap} onClick={() => showOnMap(drawing)}>
      <MapPinned aria-hidden />
      <span class="visually-hidden">{common.showOnMap}: </span>
      {route ? `${route.airports.at(-1)?.code} · ${formatDistance(route.distance_km)}` : t.airports(airports.length)}
    </button>
  );
}
