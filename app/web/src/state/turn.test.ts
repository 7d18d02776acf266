import { expect, test } from "vitest";
import type { ClientEvent, Events, Reply } from "../api/types";
import { Turn } from "./turn";

const counters = { revision: 1, attempt_index: 0, generation_index: 0, sequence: 0 };
const empty = { ...counters, partial_text: "", steps: [], results: [], client_events: [] };
const reply = (fields: Partial<Reply>) => ({ ...empty, status: "RUNNING", ...fields }) as Reply;
const fragment = (sequence: number, delta: string, fields = {}) =>
  ({ attempt_index: 0, generation_index: 0, sequence, delta, ...fields }) as Events["response_fragment"];

function running(...fragments: Events["response_fragment"][]): Turn {
  const turn = new Turn("id", "text");
  turn.accept(reply({}));
  for (const each of fragments) turn.addFragment(each);
  return turn;
}

test("a repeated fragment is dropped", () => {
  expect(running(fragment(1, "a"), fragment(1, "a"), fragment(2, "b")).draft.value).toBe("ab");
});

test("fragments after a gap wait for the reply that fills it", () => {
  const turn = running(fragment(1, "a"), fragment(4, "d"), fragment(5, "e"));
  expect([turn.draft.value, turn.hasGap]).toEqual(["a", true]);
  turn.accept(reply({ sequence: 4, partial_text: "abcd" }));
  expect([turn.draft.value, turn.hasGap]).toEqual(["abcde", false]);
});

test("a reply that lags behind the socket does not shorten the draft", () => {
  const turn = running(fragment(1, "a"), fragment(2, "b"));
  turn.accept(reply({ sequence: 1, partial_text: "a" }));
  expect(turn.draft.value).toBe("ab");
});

test("a later generation replaces the draft", () => {
  expect(running(fragment(1, "old"), fragment(2, "new", { generation_index: 1 })).draft.value).toBe("new");
});

test("a later attempt starts again, and the earlier one is no longer heard", () => {
  const turn = running(fragment(1, "old"), fragment(1, "new", { attempt_index: 1 }), fragment(2, "late"));
  expect(turn.draft.value).toBe("new");
});

test("a slow 202 does not undo the result that overtook it", () => {
  const turn = running();
  turn.accept(reply({ status: "DONE", revision: 2 }));
  turn.accept(reply({ status: "QUEUED", revision: 0 }));
  expect(turn.status.value).toBe("DONE");
});

test("of two recalculated cards, which come with equally many events, the later one stays", () => {
  const events = (version: number): ClientEvent[] => [
    { command: "PROPOSAL_RESOLVED", payload: { proposal_id: "p", outcome: "stale" } },
    { command: "SHOW_PROPOSAL", payload: { proposal: { proposal_id: "p", version } } },
  ];
  const turn = running();
  turn.accept(reply({ status: "AWAITING_CONFIRMATION", revision: 4, client_events: events(3) }));
  turn.accept(reply({ status: "AWAITING_CONFIRMATION", revision: 3, client_events: events(2) }));
  expect(turn.commands.value).toEqual(events(3));
});

test("a command from an earlier attempt is dropped, and one from a later attempt starts again", () => {
  const show = (code: string): ClientEvent => ({ command: "SET_AIRPORTS", payload: { airports: [{ code }] } });
  const turn = running(fragment(1, "old"));
  turn.addCommand(show("AAA"), 0);
  turn.addCommand(show("BBB"), 1);
  turn.addCommand(show("CCC"), 0);
  expect([turn.commands.value, turn.draft.value]).toEqual([[show("BBB")], ""]);
});
