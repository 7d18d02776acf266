import { useEffect, useRef, useState } from "preact/hooks";
import { problemsOf } from "../api/client";
import type { Problem } from "../api/types";

/** Loads whenever `deps` change. The last data stays on show meanwhile, and a late answer is dropped. */
export function useResource<T>(load: (signal: AbortSignal) => Promise<T>, deps: unknown[]) {
  const [state, setState] = useState<{ data?: T; error?: unknown }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    const replaced = new AbortController();
    load(replaced.signal).then(
      (data) => replaced.signal.aborted || setState({ data }),
      (error) => replaced.signal.aborted || setState(({ data }) => ({ data, error })),
    );
    return () => replaced.abort();
  }, [...deps, round]);
  return {
    ...state,
    problems: state.error ? problemsOf(state.error) : [],
    reload: () => setRound((count) => count + 1),
  };
}

/** Runs one at a time, so a double click acts once, and keeps what went wrong. */
export function useAction<A extends unknown[]>(action: (...args: A) => Promise<unknown>) {
  const running = useRef(false);
  const [state, setState] = useState({ busy: false, problems: [] as Problem[] });
  async function run(...args: A): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, problems: [] });
    const problems = await action(...args).then(() => [], problemsOf);
    running.current = false;
    setState({ busy: false, problems });
  }
  return { ...state, run };
}

/** `value`, once it has stopped changing. */
export function useSettled<T>(value: T, ms = 150): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}
