import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { problemsOf } from "../api/client";
import { Problems } from "./Notice";

/** A part that cannot be drawn says so and shows `instead`, and the rest of the page goes on. */
export function Contained({ children, instead }: { children: ComponentChildren; instead?: ComponentChildren }) {
  const [error] = useErrorBoundary();
  if (!error) return <>{children}</>;
  return (
    <>
      {instead}
      <Problems problems={problemsOf(error)} />
    </>
  );
}
