import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { ApiError } from "../api/client";
import { onEvent } from "../api/events";
import type { Mode } from "./dictation";
import { hear, NOTHING_HEARD } from "./transcripts";
import type { Transport } from "./transport";

const HOLD_AFTER_MS = 350;
const TRANSCRIBING_AT_MOST_MS = 30_000;

type Phase = "idle" | "opening" | "listening" | "transcribing" | "unheard";

function deferred<T>() {
  let resolve: (value: T) => void = () => {};
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

function createController(sessionId: string, beforeSpeaking: () => Promise<void>) {
  const state = {
    phase: signal<Phase>("idle"),
    mode: signal<Mode | null>(null),
    transport: signal<Transport | null>(null),
    level: signal(0),
    heard: signal(NOTHING_HEARD),
    failure: signal<unknown>(null),
  };
  let current: { closed: AbortController; choose(mode: Mode): void; done(): void; delivered: boolean } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const recording = () => state.phase.value === "opening" || state.phase.value === "listening";

  function close(phase: Phase = "idle") {
    clearTimeout(timer);
    current?.closed.abort();
    current = undefined;
    state.phase.value = phase;
  }

  function fail(error: unknown) {
    close();
    state.failure.value = error;
  }

  /** Ends the wait once the sound is delivered and its last phrase has its result. */
  function settle() {
    const type = state.heard.value.latest?.result_type;
    if (!current?.delivered || !type || type === "partial") return;
    close(type === "rejected" ? "unheard" : "idle");
  }

  async function start() {
    // What was said before is still sent, if the person has let it go.
    if (current?.delivered) close();
    const [mode, done, closed] = [deferred<Mode>(), deferred<void>(), new AbortController()];
    const choose = (chosen: Mode) => {
      state.mode.value ??= chosen;
      mode.resolve(chosen);
    };
    const own = { closed, choose, done: done.resolve, delivered: false };
    const ifCurrent =
      <T>(action: (value: T) => void) =>
      (value: T) =>
        void (current === own && action(value));
    current = own;
    state.phase.value = "opening";
    state.mode.value = state.transport.value = state.failure.value = null;
    state.heard.value = NOTHING_HEARD;
    clearTimeout(timer);
    timer = setTimeout(choose, HOLD_AFTER_MS, "hold");
    try {
      const { dictate } = await import("./dictation");
      await dictate({
        sessionId,
        mode: mode.promise,
        done: done.promise,
        closed: closed.signal,
        beforeSpeaking,
        onRecording: ifCurrent<void>(() => {
          if (state.phase.value === "opening") state.phase.value = "listening";
        }),
        onConnected: ifCurrent((transport: Transport) => {
          state.transport.value = transport;
        }),
        onLevel: ifCurrent((level: number) => {
          state.level.value = level;
        }),
        onFailure: (error) => (current === own ? fail(error) : closed.abort()),
      });
      own.delivered = true;
      if (current === own) settle();
      else closed.abort();
    } catch (error) {
      ifCurrent(fail)(error);
      closed.abort();
    }
  }

  function finish() {
    current?.done();
    state.phase.value = "transcribing";
    clearTimeout(timer);
    timer = setTimeout(close, TRANSCRIBING_AT_MOST_MS);
  }

  return {
    ...state,
    recording,
    press: () => (recording() ? finish() : void start()),
    /** A short press leaves the microphone on. */
    release() {
      if (!recording()) return;
      if (state.mode.value === "hold") finish();
      else current?.choose("hands-free");
    },
    cancel() {
      close();
      state.failure.value = null;
    },
    listen: () =>
      onEvent("transcript", (transcript) => {
        const heard = hear(state.heard.value, transcript, state.transport.value?.streamId);
        if (heard === state.heard.value) return;
        state.heard.value = heard;
        if (transcript.result_type !== "error") settle();
        else fail(new ApiError(503, [{ code: "asr_unavailable", message: transcript.text }]));
      }),
    /** Leaving the chat drops a phrase in progress, but not one that the person has finished. */
    leave() {
      if (state.phase.value === "transcribing" && !current?.delivered) current = undefined;
      close();
    },
  };
}

export function useDictation(sessionId: string, beforeSpeaking: () => Promise<void>) {
  const controller = useMemo(() => createController(sessionId, beforeSpeaking), [sessionId]);
  useEffect(() => {
    const stopListening = controller.listen();
    return () => {
      stopListening();
      controller.leave();
    };
  }, [controller]);
  return controller;
}
