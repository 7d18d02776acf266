import type { FunctionComponent } from "preact";
import { useResource } from "./hooks";
import { Notice } from "./Notice";
import { Loading } from "./Panel";
import { common } from "./strings";

/** A component whose script is fetched when it is first shown. */
export function lazy<P extends object>(load: () => Promise<FunctionComponent<P>>): FunctionComponent<P> {
  return (props) => {
    const { data: Loaded, error } = useResource(load, []);
    if (Loaded) return <Loaded {...props} />;
    if (!error) return <Loading />;
    // After an upgrade the old script is gone, and only a reload finds the new one.
    return (
      <div class="loading stack">
        <Notice tone="danger">{common.partMissing}</Notice>
        <button type="button" class="button" onClick={() => location.reload()}>
          {common.reload}
        </button>
      </div>
    );
  };
}
