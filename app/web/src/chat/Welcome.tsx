import { ClipboardList, MapPin, Route, Timer } from "lucide-preact";
import type { Conversation } from "../state/conversation";
import { status } from "../state/service";
import logo from "../ui/logo.svg";
import { t } from "./strings";

const ICONS = [Route, MapPin, Timer, ClipboardList];

export function Welcome({ chat }: { chat: Conversation }) {
  const modelReady = (status.value?.model.state ?? "ready") === "ready";
  const descriptions = [t.route, t.nearest, t.flight, t.save].map(([description]) => description);
  return (
    <div class="welcome">
      <img src={logo} alt="" width={44} height={44} />
      <h2>{t.welcome}</h2>
      <p class="muted">{t.welcomeBody}</p>
      <div class="examples">
        {ICONS.map((Icon, at) => {
          const text = (modelReady ? t.examples : t.commandExamples)[at] ?? "";
          return (
            <button key={text} type="button" onClick={() => chat.send(text)}>
              <Icon aria-hidden />
              <span class="two-lines">
                {modelReady ? text : descriptions[at]}
                {!modelReady && <small class="mono">{text}</small>}
              </span>
            </button>
          );
        })}
      </div>
    </div>
  );
}
