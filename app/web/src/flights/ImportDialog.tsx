import { FileSpreadsheet } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { formatNumber } from "../format";
import { dataChanges } from "../state/changes";
import { FormDialog } from "../ui/Dialog";
import { useAction } from "../ui/hooks";
import { Problems } from "../ui/Notice";
import { Loading } from "../ui/Panel";
import { toast } from "../ui/toast";
import { FlightTable } from "./FlightTable";
import { t } from "./strings";

type ImportResult = Schemas["ImportResult"];

function upload(file: File, dry_run: boolean): Promise<ImportResult> {
  const body = new FormData();
  body.set("file", file);
  return api("POST", "core/domain/flights/import", { query: { dry_run }, body });
}

export function ImportDialog({ onClose }: { onClose: () => void }) {
  const [{ file, preview }, setChosen] = useState<{ file?: File; preview?: ImportResult }>({});
  const check = useAction(async (input: HTMLInputElement) => {
    const chosen = input.files?.[0];
    if (!chosen) return;
    setChosen({ file: chosen });
    try {
      setChosen({ file: chosen, preview: await upload(chosen, true) });
    } finally {
      // Otherwise choosing the same file again, after fixing it, would not count as a change.
      input.value = "";
    }
  });

  async function commit() {
    if (!file) return;
    toast(t.imported((await upload(file, false)).imported));
    dataChanges.value++;
  }
  return (
    <FormDialog
      wide
      title={t.importTitle}
      action={preview ? t.importCount(preview.imported) : t.import}
      disabled={!preview}
      onSubmit={commit}
      onClose={onClose}
    >
      <label class={file ? "drop-zone filled" : "drop-zone"}>
        <FileSpreadsheet aria-hidden />
        <strong>{file?.name ?? t.chooseFile}</strong>
        <small>{file ? t.anotherFile : t.formats}</small>
        <input type="file" disabled={check.busy} onChange={(event) => check.run(event.currentTarget)} />
      </label>
      {check.busy && <Loading />}
      <Problems problems={check.problems} />
      {check.problems.length > 0 && <small>{t.nothingImported}</small>}
      {preview && <Preview {...preview} />}
    </FormDialog>
  );
}

function Preview({ flights, imported, ...counts }: ImportResult) {
  return (
    <>
      <dl class="facts">
        {(["added", "changed", "unchanged"] as const).map((kind) => (
          <div key={kind}>
            <dt>{t[kind]}</dt>
            <dd>{formatNumber(counts[kind])}</dd>
          </div>
        ))}
      </dl>
      <FlightTable flights={flights} />
      {imported > flights.length && <small>{t.firstRows(flights.length)}</small>}
    </>
  );
}
