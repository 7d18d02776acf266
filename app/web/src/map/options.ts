import { computed, signal } from "@preact/signals";
import { basemap, dark, preference } from "../state/preferences";
import { status } from "../state/service";

export const borders = preference("borders", ["off", "on"]);

export const onlineStyleFailed = signal(false);
export const onlineStyle = computed(
  () => (basemap.value === "online" && !onlineStyleFailed.value && status.value?.map_style_url) || null,
);
/** An online style's colours do not follow the page's. */
export const darkMap = computed(() => dark.value && !onlineStyle.value);
