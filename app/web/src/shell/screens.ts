import {
  ClipboardList,
  FileText,
  Layers,
  type LucideIcon,
  Plane,
  PlaneTakeoff,
  Route,
  Server,
  ThumbsUp,
  TowerControl,
} from "lucide-preact";
import type { FunctionComponent } from "preact";
import type { Language } from "../state/preferences";

export interface Screen {
  /** Its address is `#/NAME`, or `#/NAME/ITEM` with one of its items open. */
  name: string;
  /** One short word: it stands under an icon. */
  title: Record<Language, string>;
  icon: LucideIcon;
  load: () => Promise<FunctionComponent>;
  /** Takes the map's room as well. */
  wide?: boolean;
  adminsOnly?: boolean;
}

/** The screens besides the chat, in the sidebar's order. */
export const SCREENS: Screen[] = [
  {
    name: "trip",
    title: { en: "Trip", ru: "Перелёт" },
    icon: Route,
    load: async () => (await import("../trips/TripView")).TripView,
  },
  {
    name: "plans",
    title: { en: "Plans", ru: "Планы" },
    icon: ClipboardList,
    load: async () => (await import("../plans/PlansView")).PlansView,
  },
  {
    name: "flights",
    title: { en: "Flights", ru: "Рейсы" },
    icon: PlaneTakeoff,
    load: async () => (await import("../flights/FlightsView")).FlightsView,
    wide: true,
  },
  {
    name: "fleet",
    title: { en: "Fleet", ru: "Парк" },
    icon: Plane,
    load: async () => (await import("../fleet/FleetView")).FleetView,
  },
  {
    name: "airports",
    title: { en: "Airports", ru: "Аэропорты" },
    icon: TowerControl,
    load: async () => (await import("../airports/AirportsView")).AirportsView,
  },
  {
    name: "layers",
    title: { en: "Layers", ru: "Слои" },
    icon: Layers,
    load: async () => (await import("../layers/LayersView")).LayersView,
  },
  {
    name: "cards",
    title: { en: "Cards", ru: "Карточки" },
    icon: FileText,
    load: async () => (await import("../cards/CardsView")).CardsView,
  },
  {
    name: "feedback",
    title: { en: "Feedback", ru: "Отзывы" },
    icon: ThumbsUp,
    load: async () => (await import("../feedback/FeedbackView")).FeedbackView,
    adminsOnly: true,
  },
  {
    name: "admin",
    adminsOnly: true,
    title: { en: "Servers", ru: "Серверы" },
    icon: Server,
    load: async () => (await import("../admin/AdminView")).AdminView,
    wide: true,
  },
];
