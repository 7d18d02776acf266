import { ApiError } from "../api/client";
import type { Problem } from "../api/types";
import type { Microphone } from "./microphone";

export interface Call {
  sessionId: string;
  /** The silence that ends a phrase, if not the server's own. */
  pauseMs?: number;
  microphone: Microphone;
  /** Frees the transport. Unless `finish` came first, the phrase in progress is dropped. */
  closed: AbortSignal;
  onFailure(error: unknown): void;
}

export interface Transport {
  kind: "WebRTC" | "WebSocket";
  streamId: string;
  /** After the microphone has stopped: delivers what is left and ends the phrase. */
  finish(): Promise<void>;
}

export function refusalOf({ code, message }: Problem): ApiError {
  return new ApiError(400, [{ code, message }]);
}
