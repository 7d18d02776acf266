import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { formatNumber } from "../format";
import { IconButton } from "./IconButton";
import { common } from "./strings";

interface Props {
  offset: number;
  size: number;
  total: number;
  onChange: (offset: number) => void;
}

export function Pager({ offset, size, total, onChange }: Props) {
  // Deleting a page's last row leaves that page empty.
  useEffect(() => {
    if (offset && offset >= total) onChange(offset - size);
  }, [offset, total]);
  if (total <= size) return null;
  const end = Math.min(total, offset + size);
  return (
    <div class="row pager">
      <small>{common.range(`${formatNumber(offset + 1)}–${formatNumber(end)}`, formatNumber(total))}</small>
      <IconButton
        icon={ChevronLeft}
        label={common.previous}
        disabled={!offset}
        onClick={() => onChange(offset - size)}
      />
      <IconButton icon={ChevronRight} label={common.next} disabled={end === total} onClick={() => onChange(end)} />
    </div>
  );
}
