// Copies the versions pinned in package.json into static/vendor/, with their licences: `npm ci && npm run vendor`.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const fonts = (name, cuts) => cuts.flatMap((cut) => ["latin", "latin-ext"].map((set) => `files/${name}-${set}-${cut}.woff2`));
const PACKAGES = {
  openseadragon: ["LICENSE.txt", "build/openseadragon/openseadragon.min.js"],
  "@fontsource/newsreader": ["LICENSE", ...fonts("newsreader", ["300-normal", "400-italic"])],
  "@fontsource-variable/instrument-sans": ["LICENSE", ...fonts("instrument-sans", ["wght-normal"])],
  // The other pairings of museum/look/typefaces.py.
  "@fontsource/playfair-display": ["LICENSE", ...fonts("playfair-display", ["500-normal", "400-italic"])],
  "@fontsource-variable/source-sans-3": ["LICENSE", ...fonts("source-sans-3", ["wght-normal"])],
  "@fontsource-variable/jost": ["LICENSE", ...fonts("jost", ["wght-normal", "wght-italic"])],
  "@fontsource-variable/archivo": ["LICENSE", ...fonts("archivo", ["wght-normal", "wght-italic"])],
  "@fontsource/zilla-slab": ["LICENSE", ...fonts("zilla-slab", ["600-normal", "400-italic"])],
  "@fontsource-variable/libre-franklin": ["LICENSE", ...fonts("libre-franklin", ["wght-normal"])],
};

for (const [name, files] of Object.entries(PACKAGES)) {
  const folder = new URL(`../static/vendor/${basename(name)}/`, import.meta.url);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const file of files) {
    let content = readFileSync(new URL(`../node_modules/${name}/${file}`, import.meta.url));
    // The source map is left behind, so nothing may point to it.
    if (file.endsWith(".js")) content = content.toString().replace(/\/\/# sourceMappingURL=.*/, "");
    writeFileSync(new URL(basename(file), folder), content);
  }
}
