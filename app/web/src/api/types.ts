import type { components } from "../generated/schema";

export type Schemas = components["schemas"];

export type Problem = Schemas["Problem"];
export type Reply = Schemas["AgentInboundResponse"];
export type ClientEvent = Schemas["ClientEvent"];
export type Step = Schemas["Step"];
export type Figure = Schemas["Figure"];
export type Card = Schemas["Card"];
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
  plans: unknown;
  chats: unknown;
  transcript: Schemas["Transcript"];
  /** Made by the page after each (re)connection: events may have been missed, so read everything again. */
  connected: undefined;
}
