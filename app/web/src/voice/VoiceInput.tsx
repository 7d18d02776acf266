export interface VoiceInputProps {
  sessionId: string;
  /** Await it before opening a stream: it resolves once a moved aircraft has been saved. */
  beforeSpeaking: () => Promise<void>;
}

export function VoiceInput(_props: VoiceInputProps) {
  return null;
}
