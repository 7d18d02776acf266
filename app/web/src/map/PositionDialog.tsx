import { LocateFixed } from "lucide-preact";
import type { Aircraft } from "../state/aircraft";
import { FormDialog } from "../ui/Dialog";
import { CoordinateFields, readCoordinates } from "../ui/fields";
import { useAction } from "../ui/hooks";
import { Notice } from "../ui/Notice";
import { toastError } from "../ui/toast";
import { t } from "./strings";

const LOCATE_TIMEOUT_MS = 15_000;

export function PositionDialog({ aircraft, onClose }: { aircraft: Aircraft; onClose: () => void }) {
  const locate = useAction(async () => {
    const { coords } = await new Promise<GeolocationPosition>((resolve, reject) =>
      navigator.geolocation.getCurrentPosition(resolve, reject, { timeout: LOCATE_TIMEOUT_MS }),
    );
    onClose();
    await aircraft.move({ lat: coords.latitude, lon: coords.longitude }).catch(toastError);
  });
  const { lat, lon } = aircraft.position.peek() ?? {};
  return (
    <FormDialog title={t.setPosition} onClose={onClose} onSubmit={(form) => aircraft.move(readCoordinates(form))}>
      <CoordinateFields lat={lat} lon={lon} />
      <button type="button" class="button" disabled={locate.busy} onClick={() => locate.run()}>
        <LocateFixed aria-hidden /> {t.useDevice}
      </button>
      {locate.problems.length > 0 && <Notice tone="warning">{t.deviceFailed}</Notice>}
    </FormDialog>
  );
}
