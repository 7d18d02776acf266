// Turns the OpenAPI document on standard input into src/generated/schema.d.ts.
import { mkdir, writeFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import openapiTS, { astToString } from "openapi-typescript";

const folder = new URL("../src/generated/", import.meta.url);
await mkdir(folder, { recursive: true });
await writeFile(new URL("schema.d.ts", folder), astToString(await openapiTS(await json(process.stdin))));
