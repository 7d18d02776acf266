import type { Place } from "./api/types";
import { translations } from "./i18n";
import { language, units } from "./state/preferences";

export const KM_PER_UNIT = { km: 1, nm: 1.852 };
export const M_PER_FOOT = 0.3048;

const t = translations(
  { km: "km", nm: "NM", m: "m", ft: "ft", kmh: "km/h", kt: "kt", ms: "ms", s: "s", min: "min", h: "h", d: "d" },
  { km: "км", nm: "м. миль", m: "м", ft: "фт", kmh: "км/ч", kt: "уз", ms: "мс", s: "с", min: "мин", h: "ч", d: "д" },
);

/** Aviation reads a 24-hour clock, so English is British. */
const locale = () => (language.value === "ru" ? "ru" : "en-GB");

export function formatNumber(value: number, maximumFractionDigits = 0): string {
  return value.toLocaleString(locale(), { maximumFractionDigits });
}

export function formatDistance(km: number): string {
  const distance = km / KM_PER_UNIT[units.value];
  return `${formatNumber(distance, distance < 100 ? 1 : 0)}\u00a0${t[units.value]}`;
}

export const formatMetres = (metres: number) => `${formatNumber(metres)}\u00a0${t.m}`;

/** Of a runway, or an elevation: feet go with nautical miles. */
export const formatLength = (metres: number) =>
  units.value === "nm" ? `${formatNumber(metres / M_PER_FOOT)}\u00a0${t.ft}` : formatMetres(metres);

export const formatSpeed = (kmh: number) =>
  `${formatNumber(kmh / KM_PER_UNIT[units.value])}\u00a0${units.value === "nm" ? t.kt : t.kmh}`;

export const formatBearing = (degrees: number) => `${String(Math.round(degrees) % 360).padStart(3, "0")}°`;

export function formatElapsed(ms: number): string {
  return ms < 1000 ? `${Math.max(1, ms)}\u00a0${t.ms}` : `${formatNumber(ms / 1000, 1)}\u00a0${t.s}`;
}

/** The two largest of days, hours and minutes. */
export function formatMinutes(total: number): string {
  const [days, hours, minutes] = [Math.floor(total / 1440), Math.floor(total / 60) % 24, Math.round(total % 60)];
  const part = (count: number, unit: string) => (count ? `${count}\u00a0${unit}` : "");
  const parts = days ? [part(days, t.d), part(hours, t.h)] : [part(hours, t.h), part(minutes, t.min)];
  return parts.join(" ").trim() || `0\u00a0${t.min}`;
}

export function formatPosition({ lat, lon }: { lat: number; lon: number }): string {
  return `${Math.abs(lat).toFixed(3)}°${lat < 0 ? "S" : "N"} ${Math.abs(lon).toFixed(3)}°${lon < 0 ? "W" : "E"}`;
}

export function isToday(iso: string): boolean {
  return new Date(iso).toDateString() === new Date().toDateString();
}

export function formatDateTime(iso: string, timeZone?: string): string {
  const date = new Date(iso);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const parts = { year, month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" } as const;
  return date.toLocaleString(locale(), { ...parts, timeZone });
}

export function formatTime(iso: string): string {
  return isToday(iso) ? new Date(iso).toLocaleTimeString(locale(), { timeStyle: "short" }) : formatDateTime(iso);
}

/** A time with an offset, as the clocks at that offset show it. */
export const formatWallClock = (iso: string) => formatDateTime(`${iso.slice(0, 16)}Z`, "UTC");

export function formatOffset(iso: string): string {
  const [, sign, hours, minutes] = /([+-])(\d\d):(\d\d)$/.exec(iso) ?? [];
  if (!Number(hours) && !Number(minutes)) return "UTC";
  return `UTC${sign === "-" ? "−" : "+"}${Number(hours)}${Number(minutes) ? `:${minutes}` : ""}`;
}

export const placeName = (place: Place) => (language.value === "ru" && place.name_ru) || place.name;

export function placeLocation({ city, country }: Place): string {
  const isCode = country && /^[A-Z]{2}$/.test(country);
  const name = isCode ? new Intl.DisplayNames(locale(), { type: "region" }).of(country) : country;
  return [city, name].filter(Boolean).join(", ");
}
