import { marked } from "marked";
import { expect, test, vi } from "vitest";
import type { Reply, Step } from "../api/types";
import { chatAsMarkdown } from "./export";

vi.mock("../state/preferences", () => ({
  language: { value: "en" },
  units: { value: "nm" },
  timezone: { value: "Asia/Kolkata" },
}));

const snapshot = { taken_at: "2031-03-14T04:00:00Z", position: { lat: 1, lon: 2, revision: 0 }, data_revision: 7 };
const lists = { steps: [], figures: [], results: [], warnings: [], errors: [], client_events: [] };
const words = (en: string) => ({ en, ru: en });

/** As a Markdown viewer would show the file. */
function viewed(fields: Partial<Reply>, title = "Chat"): string {
  const reply = { ...lists, snapshot, status: "DONE", text: "Q", result: "", partial_text: "", ...fields } as Reply;
  return marked.parse(chatAsMarkdown(title, [reply]), { async: false });
}

test("results, sources and the time of the data are in the file", () => {
  const columns = [
    { label: words("Name"), measure: "text" as const },
    { label: words("Distance"), measure: "distance" as const },
  ];
  const rows = [{ cells: ["A | B", 185.2], level: "problem" as const }];
  const html = viewed({
    result: "**185** km, or 9",
    results: [{ kind: "airports", title: words("Nearest"), columns, rows, facts: [], notes: [], actions: [] }],
    steps: [
      { tool: "run_code", arguments: { code: "x = '```'" }, result: { km: 185.2 }, duration_ms: 1 } as unknown as Step,
    ],
    figures: [
      { text: "185", start: 2, end: 5, source: { kind: "step", step: 0, path: "km", value: "185.2" } },
      { text: "9", start: 15, end: 16, source: null },
    ],
  });
  for (const part of [
    "<strong>185</strong>",
    "<td>⚠ A | B</td>",
    "100\u00a0NM</td>",
    "<li>185: From step 1 (km = 185.2)</li>",
    "<li>9: No source found</li>",
    "x = &#39;```&#39;\n</code>",
    "14 Mar 2031, 09:30 UTC+5:30",
  ])
    expect(html).toContain(part);
});

test("what people and the model wrote stays text", () => {
  const hostile = "<img src=x> ![x](http://a.example/b.png) [x](javascript:y) 2*3*4 40~50 10~15";
  const html = viewed({ text: `${hostile}\n# One\n3. Three`, result: `${hostile}\n\n\`a<b\`` }, hostile);
  expect(html).not.toMatch(/<img|href="javascript|<del>|<em>3|<ol|>One</);
  expect(html).toContain("<code>a&lt;b</code>");
});

test("an answer cut off inside a code block does not swallow what follows", () => {
  expect(viewed({ status: "CANCELLED", result: "```\nx <" })).toContain("<em>Stopped</em>");
});
