import { signal } from "@preact/signals";
import { language } from "../state/preferences";
import type { Problem } from "./types";

/** Set by any 401, which brings up the login page. */
export const signedOut = signal(false);

export class ApiError extends Error {
  /** `status` is 0 when no answer came. */
  constructor(
    readonly status: number,
    readonly problems: Problem[],
    readonly body: Record<string, unknown> = {},
  ) {
    super(problems.map((problem) => problem.message).join(" "));
  }

  /** The server may or may not have got the request: the network or a proxy failed, and the app did not refuse. */
  get unanswered(): boolean {
    return this.problems[0]?.code === "unreachable";
  }
}

type Query = Record<string, string | number | boolean | null | undefined>;

interface Options {
  query?: Query;
  /** Sent as JSON, unless it is a form. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** Paths are relative to the page, so the app works under any prefix. */
export function apiUrl(path: string, query: Query = {}): string {
  const url = new URL(path, document.baseURI);
  for (const [name, value] of Object.entries(query)) {
    if (value != null) url.searchParams.set(name, String(value));
  }
  return url.href;
}

export function socketUrl(path: string, query?: Query): string {
  return apiUrl(path, query).replace(/^http/, "ws");
}

export async function api<T>(method: string, path: string, options: Options = {}): Promise<T> {
  const { query, body, signal } = options;
  const isJson = body !== undefined && !(body instanceof FormData);
  const headers = {
    "Accept-Language": language.peek(),
    ...(isJson && { "Content-Type": "application/json" }),
    ...options.headers,
  };
  const response = await fetch(apiUrl(path, query), {
    method,
    headers,
    signal,
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);

  if (response?.ok && answer !== undefined) return answer;
  const status = response?.status ?? 0;
  if (status === 401) signedOut.value = true;
  if (Array.isArray(answer?.errors)) throw new ApiError(status, answer.errors, answer);
  // What is left came from a proxy, or never came.
  const code = status === 413 ? "too_large" : "unreachable";
  throw new ApiError(status, [{ code, message: "", details: status ? `HTTP ${status}` : null }]);
}

export function problemsOf(error: unknown): Problem[] {
  return error instanceof ApiError ? error.problems : [{ code: "internal", message: "", details: String(error) }];
}

/** A version 4 UUID. `crypto.randomUUID` is missing on plain HTTP, which a private network may well use. */
export function newId(): string {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0"));
  return hex.join("").replace(/^(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}
