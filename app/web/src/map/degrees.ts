const PART = String.raw`\d+(?:\.\d+)?`;
const ANGLE = new RegExp(
  String.raw`^([-+NSEW]?)\s*(${PART})(?:[°\s]+(${PART})(?:['′\s]+(${PART}))?)?[°'′"″\s]*([NSEW]?)$`,
);
const RUSSIAN_SIDES: Record<string, string> = { С: "N", Ю: "S", В: "E", З: "W" };
const AXES = { lat: { sides: "NS", limit: 90 }, lon: { sides: "EW", limit: 180 } };

/** As charts and flight plans run them together: 5558N, 555821N, 0372453E, N5558.35. */
const PACKED = {
  lat: /^([NS]?)(\d\d)(\d\d)(\d\d)?(\.\d+)?\s*([NS]?)$/,
  lon: /^([EW]?)(\d\d\d)(\d\d)(\d\d)?(\.\d+)?\s*([EW]?)$/,
};

function spacedOut(text: string, axis: keyof typeof AXES): string {
  const [, before, degrees, minutes, seconds, fraction = "", after] = PACKED[axis].exec(text) ?? [];
  return before || after ? `${before}${[degrees, minutes, seconds].join(" ").trim()}${fraction}${after}` : text;
}

/** Reads 55.7, 55,7, -33.9, 33.9 S, 55°42′30″N or 554230N. Anything else, or out of range, is null. */
export function parseDegrees(text: string, axis: keyof typeof AXES): number | null {
  const plain = text
    .toUpperCase()
    .replace(/([СЮВЗ])(\.?\s*[ШД])?\.?/, (_, side: string) => RUSSIAN_SIDES[side] ?? side)
    .replace(",", ".")
    .replace(/[−–]/, "-")
    .replace(/[‘’`´]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[º˚]/, "°")
    .trim();
  const [, before = "", degrees, minutes, seconds, after = ""] = ANGLE.exec(spacedOut(plain, axis)) ?? [];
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

/** A latitude and then a longitude, however they are parted. Null unless there is just one way to read it. */
export function parsePair(text: string): { lat: number; lon: number } | null {
  const plain = text.replace(/[()[\]]/g, "").trim();
  if (parseDegrees(plain, "lat") !== null) return null;
  const readings = new Map<string, { lat: number; lon: number }>();
  for (let at = 1; at < Math.min(plain.length, 40); at++) {
    const [first, second] = [plain.slice(0, at).replace(/[\s,;/]+$/, ""), plain.slice(at)];
    const parted = first.length < at || /[NSСЮ]$/i.test(first) || /^[EWВЗ]/i.test(second);
    const [lat, lon] = [parseDegrees(first, "lat"), parseDegrees(second, "lon")];
    if (parted && lat !== null && lon !== null) readings.set(`${lat} ${lon}`, { lat, lon });
  }
  return readings.size === 1 ? ([...readings.values()][0] ?? null) : null;
}
