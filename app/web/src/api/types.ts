import type { components } from "../generated/schema";

export type Schemas = components["schemas"];

export type Problem = Schemas["Problem"];
export type Reply = Schemas["AgentInboundResponse"];
export type ClientEvent = Schemas["ClientEvent"];
export type Step = Schemas["Step"];
export type Figure = Schemas["Figure"];
export type Card = Schemas["Card"];
/** Of any kind. A plan's has all of `Card`; `screen` and `item` say where the saved thing is. */
export type ProposalCard = Pick<Card, "proposal_id" | "version" | "changes"> &
  Partial<Card> & { airports?: Place[]; screen?: string; item?: string };
export type Result = Schemas["Result"];
export type Words = Schemas["Words"];
export type Cell = Words | string | number | null;
export type Measure = Schemas["Column"]["measure"];
export type DirectCall = Schemas["DirectCall"];
export type Chat = Schemas["Chat"];
export type Me = Schemas["Me"];
export type ModelStatus = Schemas["ModelStatus"];
export type ServiceStatus = Schemas["ServiceStatus"];
export type Place = Schemas["Place"];
export type Position = Schemas["Position"];
export type Route = Schemas["Route"];
export type Airport = Schemas["AirportDetails"];
export type Flight = Schemas["Flight"];
export type Plan = Schemas["Plan"];

/** The `data` of each kind of event on the socket. */
export interface Events {
  response_fragment: Schemas["Fragment"];
  client: Schemas["ClientCommand"];
  request_status: Reply;
  tool_step: Schemas["ToolStep"];
  position: Schemas["PositionMoved"];
  data: Schemas["DataChanged"];
  dataset: { dataset: string; revision: number };
  plans: unknown;
  chats: unknown;
  transcript: Schemas["Transcript"];
  /** Made by the page after each (re)connection: events may have been missed, so read everything again. */
  connected: undefined;
}
