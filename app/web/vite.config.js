import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";
import { writeBasemap } from "./scripts/basemap.js";

/** The server sends a file's .gz sibling where there is one, so it never compresses on the event loop. */
const gzipSiblings = {
  name: "gzip-siblings",
  async writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((name) => /\.(m?js|css|json)$/.test(name))) {
      const content = await readFile(join(dir, name));
      if (content.length > 1024) await writeFile(join(dir, `${name}.gz`), gzipSync(content));
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [{ name: "basemap", apply: "build", buildStart: () => writeBasemap(import.meta.dirname) }, gzipSiblings],
  worker: { format: "es" },
  build: {
    // The Content-Security-Policy allows no data: fonts or scripts.
    assetsInlineLimit: 0,
    // MapLibre is one large chunk, loaded after the chat.
    chunkSizeWarningLimit: 1300,
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
