import { Check } from "lucide-preact";
import { formatDistance } from "../format";
import { Itinerary } from "../plans/Itinerary";
import type { Conversation } from "../state/conversation";
import { proposalOf } from "../state/drawing";
import { language } from "../state/preferences";
import type { Turn } from "../state/turn";
import { useAction } from "../ui/hooks";
import { Notice, Problems } from "../ui/Notice";
import { t } from "./strings";

const TONES = { waiting: "accent", approved: "success", rejected: "", superseded: "", failed: "danger" };

export function ProposalCard({ chat, turn }: { chat: Conversation; turn: Turn }) {
  const proposal = proposalOf(turn.reply.value?.client_events ?? []);
  const decide = useAction(chat.decide.bind(chat));
  if (!proposal) return null;

  const { card, outcome } = proposal;
  const state = outcome ?? (turn.status.value === "AWAITING_CONFIRMATION" ? "waiting" : "failed");
  const stale = card.changes.length > 0;
  const facts = [t.plan, t.version(card.plan_version), card.flight_number && t.flightNumber(card.flight_number)];
  // The second half of a double click must not approve a recalculated card that nobody has read.
  const choose = (decision: "approve" | "reject") => (click: MouseEvent) =>
    click.detail < 2 && decide.run(turn, card, decision);
  return (
    <section class={`card proposal ${state}`} aria-label={`${t.plan}: ${card.name}`}>
      <div class="card-heading">
        <div class="two-lines">
          <h3>{card.name}</h3>
          <small>{facts.filter(Boolean).join(" · ")}</small>
        </div>
        <span class={`badge ${TONES[state]}`}>{t[state]}</span>
      </div>
      <Itinerary route={card.route} />
      <p class="total">
        <span class="muted">{t.total}</span> <strong>{formatDistance(card.route.distance_km)}</strong>
      </p>
      {card.notes && (
        <p class="notes">
          {card.notes}
          {stale && <small>{t.staleNotes}</small>}
        </p>
      )}
      {stale && state === "waiting" && (
        <Notice tone="warning" title={t.stale}>
          <ul>
            {card.changes.map((change) => (
              <li key={change.message}>{language.value === "ru" ? change.message_ru : change.message}</li>
            ))}
          </ul>
          <p>{t.staleBody}</p>
        </Notice>
      )}
      <Problems problems={decide.problems} />
      {state === "waiting" && (
        <div class="row">
          <button type="button" class="button primary" aria-disabled={decide.busy} onClick={choose("approve")}>
            <Check aria-hidden /> {t.approve}
          </button>
          <button type="button" class="button" aria-disabled={decide.busy} onClick={choose("reject")}>
            {t.reject}
          </button>
        </div>
      )}
      {state === "approved" && <a href="#/plans">{t.openPlans}</a>}
    </section>
  );
}
