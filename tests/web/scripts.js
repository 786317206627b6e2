import { readFileSync } from "node:fs";

/**
 * Joins scripts of cdt_core/ui/web/ as ui/frame/components.py does, and gives what they define under these names.
 * @param {string[]} parts
 * @param {string[]} names
 */
export function load(parts, names) {
  const read = (part) => readFileSync(new URL(`../../cdt_core/ui/web/${part}.js`, import.meta.url), "utf8");
  return new Function(`"use strict"; ${parts.map(read).join("")} return { ${names.join(", ")} };`)();
}
