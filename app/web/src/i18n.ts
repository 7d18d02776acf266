import { type Language, language } from "./state/preferences";

/** Strings in the page's language. A component that reads one is drawn again when the language changes. */
export function translations<T extends object>(en: T, ru: NoInfer<T>): T {
  return new Proxy(en, { get: (_, key) => Reflect.get(language.value === "ru" ? ru : en, key) });
}

/** What the server said, in the page's language where it gave both. */
export function messageOf({ message, message_ru }: { message: string; message_ru?: string | null }): string {
  return (language.value === "ru" && message_ru) || message;
}

export const wordsOf = (words: Record<Language, string>) => words[language.value];

const russianRules = new Intl.PluralRules("ru");

export function countRu(count: number, one: string, few: string, many: string): string {
  const form = russianRules.select(count);
  return `${count.toLocaleString("ru")} ${form === "one" ? one : form === "few" ? few : many}`;
}

export function countEn(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
