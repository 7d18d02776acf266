// A chunk of its own, so that the page draws before the client has arrived.
export { wsconnect } from "@nats-io/nats-core";
