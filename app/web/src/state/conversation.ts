import { batch, computed, signal } from "@preact/signals";
import { ApiError, api, newId, problemsOf } from "../api/client";
import { connection, pause } from "../api/events";
import type { Card, Reply, Schemas } from "../api/types";
import { Aircraft } from "./aircraft";
import type { Drawing } from "./drawing";
import { Turn } from "./turn";

const SEND_PAUSES_MS = [500, 1_000, 2_000, 4_000, 8_000, 8_000, 8_000];
const SEND_TIMEOUT_MS = 20_000;
const QUIET_MS = 4_000;

export class Conversation {
  readonly turns = signal<Turn[]>([]);
  readonly loaded = signal(false);
  readonly loadError = signal<unknown>(null);
  /** Where the page of older turns begins, if there is one. */
  readonly before = signal<number | null>(null);
  readonly aircraft: Aircraft;

  private readonly storedDrawing = signal<Drawing | null>(null);
  readonly drawing = computed(
    () => this.turns.value.findLast((turn) => turn.drawing.value)?.drawing.value ?? this.storedDrawing.value,
  );
  readonly active = computed(() => this.turns.value.find((turn) => turn.unfinished.value));

  private readonly query: { session_id: string };
  private readonly refreshing = new Set<Turn>();
  private outbox = Promise.resolve();

  constructor(readonly id: string) {
    this.aircraft = new Aircraft(id);
    this.query = { session_id: id };
  }

  find(requestId: string): Turn | undefined {
    return this.turns.value.findLast((turn) => turn.id === requestId);
  }

  accept(reply: Reply): void {
    const turn = this.toTurn(reply);
    if (!this.turns.value.includes(turn)) this.turns.value = [...this.turns.value, turn];
  }

  /** Reads the chat as it stands now. Safe at any time: nothing newer is overwritten. */
  async load(): Promise<void> {
    const acceptedBefore = new Set(this.turns.peek().filter((turn) => turn.reply.peek()));
    try {
      const [history, view] = await Promise.all([
        api<Schemas["History"]>("GET", "core/history", { query: this.query }),
        api<Schemas["View"]>("GET", "core/domain/view", { query: this.query }),
      ]);
      batch(() => {
        const page = history.turns.map((reply) => this.toTurn(reply));
        const others = this.turns.value.filter((turn) => !page.includes(turn));
        const joinsUp = page[0] && acceptedBefore.has(page[0]);
        const older = joinsUp ? others.filter((turn) => acceptedBefore.has(turn)) : [];
        this.turns.value = [...older, ...page, ...others.filter((turn) => !acceptedBefore.has(turn))];
        if (!older.length) this.before.value = history.before ?? null;
        this.aircraft.accept(view.position);
        const { airports, route = null } = view.map;
        this.storedDrawing.value = route || airports.length ? { airports, route } : null;
        this.loaded.value = true;
        this.loadError.value = null;
      });
      for (const turn of this.turns.value) if (turn.unfinished.value) void this.refresh(turn);
    } catch (error) {
      this.loadError.value = error;
    }
  }

  async loadOlder(): Promise<void> {
    const query = { ...this.query, before: this.before.value };
    const history = await api<Schemas["History"]>("GET", "core/history", { query });
    const older = history.turns.filter((reply) => !this.find(reply.request_id)).map((reply) => this.toTurn(reply));
    this.turns.value = [...older, ...this.turns.value];
    this.before.value = history.before ?? null;
  }

  send(text: string): void {
    this.deliver(new Turn(newId(), text));
  }

  /** Messages leave one at a time, in the order typed. Delivering a turn again reuses its id, so it cannot run twice. */
  deliver(turn: Turn): void {
    turn.refusal.value = [];
    this.turns.value = [...this.turns.value.filter((other) => other !== turn), turn];
    this.outbox = this.outbox
      .then(() => this.post(turn))
      .catch((error) => {
        if (!turn.reply.value) turn.refusal.value = problemsOf(error);
      });
  }

  async cancel(turn: Turn): Promise<void> {
    turn.accept(await api("DELETE", `core/requests/${turn.id}`, { query: this.query }));
  }

  async decide(turn: Turn, { proposal_id, version }: Card, decision: "approve" | "reject"): Promise<void> {
    await this.aircraft.saved();
    try {
      const body: Schemas["ConfirmBody"] = { ...this.query, proposal_id, version, decision };
      turn.accept(await api("POST", `core/requests/${turn.id}/confirm`, { body }));
    } catch (error) {
      await this.refresh(turn);
      throw error;
    }
  }

  /** Called every second. Events are never replayed, so whatever has gone quiet is asked for. */
  poll(): void {
    const failure = this.loadError.value;
    if (failure instanceof ApiError && (failure.unanswered || failure.status >= 500)) {
      this.loadError.value = null;
      void this.load();
    }
    for (const turn of this.turns.value.filter((turn) => turn.unfinished.value)) {
      const quiet = Date.now() - turn.heardAt > QUIET_MS;
      if (quiet || turn.hasGap || connection.value !== "open") void this.refresh(turn);
    }
  }

  async refresh(turn: Turn): Promise<void> {
    if (this.refreshing.has(turn)) return;
    this.refreshing.add(turn);
    try {
      const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
      turn.accept(await api("GET", `core/requests/${turn.id}`, { query: this.query, signal }));
    } catch (error) {
      // Gone with its chat. Any other failure is left to the next poll.
      const deleted = error instanceof ApiError && error.status === 404 && !error.unanswered;
      if (deleted) this.turns.value = this.turns.value.filter((other) => other !== turn);
    } finally {
      this.refreshing.delete(turn);
    }
  }

  private async post(turn: Turn): Promise<void> {
    await this.aircraft.saved();
    const body: Schemas["MessageBody"] = { ...this.query, request_id: turn.id, text: turn.text };
    const pauses = [...SEND_PAUSES_MS];
    while (!turn.reply.value) {
      try {
        const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
        turn.accept(await api("POST", "core/message", { body, headers: { Prefer: "respond-async" }, signal }));
      } catch (error) {
        const wait = pauses.shift();
        const refused = error instanceof ApiError && !error.unanswered && error.status !== 503;
        if (refused || wait === undefined) throw error;
        await pause(wait);
      }
    }
  }

  private toTurn(reply: Reply): Turn {
    const turn = this.find(reply.request_id) ?? new Turn(reply.request_id, reply.text);
    turn.accept(reply);
    return turn;
  }
}
