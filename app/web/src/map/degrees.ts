const PART = String.raw`\d+(?:\.\d+)?`;
const ANGLE = new RegExp(
  String.raw`^([-+NSEW]?)\s*(${PART})(?:[°\s]+(${PART})(?:['′\s]+(${PART}))?)?[°'′"″\s]*([NSEW]?)$`,
);
const RUSSIAN_SIDES: Record<string, string> = { С: "N", Ю: "S", В: "E", З: "W" };
const AXES = { lat: { sides: "NS", limit: 90 }, lon: { sides: "EW", limit: 180 } };

/** Reads 55.7, 55,7, -33.9, 33.9 S or 55°42′30″N. Anything else, or out of range, is null. */
export function parseDegrees(text: string, axis: keyof typeof AXES): number | null {
  const plain = text
    .toUpperCase()
    .replace(/([СЮВЗ])(\.?\s*[ШД])?\.?/, (_, side: string) => RUSSIAN_SIDES[side] ?? side)
    .replace(",", ".")
    .replace("−", "-")
    .trim();
  const [, before = "", degrees, minutes, seconds, after = ""] = ANGLE.exec(plain) ?? [];
  const side = before + after;
  const { sides, limit } = AXES[axis];
  if (!degrees || side.length > 1 || !`+-${sides}`.includes(side)) return null;
  // "55.7 37.6" is a pair of coordinates, not degrees and minutes.
  if ((minutes && degrees.includes(".")) || (seconds && minutes?.includes("."))) return null;
  if (Number(minutes) >= 60 || Number(seconds) >= 60) return null;
  const size = Number(degrees) + Number(minutes ?? 0) / 60 + Number(seconds ?? 0) / 3600;
  if (size > limit) return null;
  return side && "-SW".includes(side) ? -size : size;
}
