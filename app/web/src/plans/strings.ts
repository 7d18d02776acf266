import { translations } from "../i18n";

export const t = translations(
  {
    plans: "Plans",
    search: "Search plans",
    none: "No saved plans yet",
    noneBody: "Ask for a plan in the chat, or use the command below. Nothing is saved until you approve it.",
    example: "/save Alternates: VKO DME",
    version: "Version",
    olderVersions: "Older versions",
    flight: (number: string) => `flight ${number}`,
    export: "Export",
    deleteTitle: "Delete this plan?",
    deleteBody: (name: string) => `“${name}” and all its versions will be gone for good.`,
  },
  {
    plans: "Планы",
    search: "Поиск по планам",
    none: "Сохранённых планов пока нет",
    noneBody: "Попросите план в чате или введите команду ниже. Без вашего подтверждения ничего не сохранится.",
    example: "/save Запасные: VKO DME",
    version: "Версия",
    olderVersions: "Более ранние версии",
    flight: (number) => `рейс ${number}`,
    export: "Экспорт",
    deleteTitle: "Удалить этот план?",
    deleteBody: (name) => `План «${name}» и все его версии будут удалены навсегда.`,
  },
);
