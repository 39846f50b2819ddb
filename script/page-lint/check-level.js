// Usage: node check-level.js FILE… Names whatever Chromium 76, which televisions have, cannot run.
// Acorn judges the syntax. Built-ins and CSS are looked up by name in MDN's compatibility tables.

import { readFileSync } from "node:fs";
import { parse } from "acorn";
import mdn from "@mdn/browser-compat-data/forLegacyNode";

const CHROMIUM = 76;
const ECMASCRIPT = 2019;
// A browser without these loses only polish.
const OPTIONAL = ["wakeLock", "color-scheme", "forced-color-adjust", "scrollbar-color", "text-wrap", "focus-visible"];
// Fields of the page's own objects, which happen to share a name with something new.
const OURS = ["changed", "element", "lost"];

/** The first version with it. Infinity for what is no feature, or never came to Chromium. */
function since(feature) {
  const plain = [feature?.__compat?.support.chrome ?? []]
    .flat()
    .filter((way) => !(way.prefix || way.alternative_name || way.flags));
  return Math.min(...plain.map((way) => parseFloat(String(way.version_added).replace("≤", "")) || Infinity));
}

/** A name is too new if every feature that goes by it is. Types are not known, so `.at` is anything's `at`. */
function tooNew(...tables) {
  const first = new Map();
  for (const [key, feature] of tables.flatMap(Object.entries)) {
    const name = key.replace(/_static$/, "");
    first.set(name, Math.min(since(feature), first.get(name) ?? Infinity));
  }
  return (name) => first.get(name) > CHROMIUM && first.get(name) < Infinity && !OPTIONAL.includes(name);
}

const { api, css, javascript } = mdn;
const newMember = tooNew(...Object.values(api), ...Object.values(javascript.builtins), css.properties);
const newGlobal = tooNew(api, api.Window, javascript.builtins);

function faultsInScript(source) {
  const onToken = [];
  try {
    parse(source, { ecmaVersion: ECMASCRIPT, sourceType: "module", onToken });
  } catch (error) {
    return [error.message];
  }
  const isNew = ({ value }, at) =>
    onToken[at - 1]?.type.label === "."
      ? newMember(value) && !OURS.includes(value)
      : newGlobal(value) && ["(", "."].includes(onToken[at + 1].type.label);
  return onToken.filter((token, at) => token.type.label === "name" && isNew(token, at)).map(({ value }) => value);
}

const CSS_NAMES = [
  [/^\s+([a-z-]+):\s/gm, tooNew(css.properties)],
  [/(?<![:\w-])([a-z-]+)\(/g, tooNew(css.types, ...Object.values(css.types))],
  [/:([a-z-]+)/g, tooNew(css.selectors)],
  [/@([a-z-]+)/g, tooNew(css["at-rules"])],
];

function faultsInStyle(source) {
  const rules = source.replace(/\/\*.*?\*\//gs, "");
  const names = CSS_NAMES.flatMap(([pattern, isNew]) =>
    [...rules.matchAll(pattern)].map(([, name]) => name).filter(isNew),
  );
  const keywords = [...rules.matchAll(/^\s+([a-z-]+): ([a-z-]+);/gm)]
    .filter(([, property, keyword]) => !OPTIONAL.includes(property) && tooNew(css.properties[property] ?? {})(keyword))
    .map(([declaration]) => declaration.trim());
  // Nesting, ranges in media queries, and the units that follow a phone's toolbars.
  const syntax = rules.match(/&|@media[^{]*[<>]|\d[dsl]v[hw]\b/g) ?? [];
  return [...names, ...keywords, ...syntax];
}

for (const file of process.argv.slice(2)) {
  const faults = (file.endsWith(".css") ? faultsInStyle : faultsInScript)(readFileSync(file, "utf8"));
  for (const fault of new Set(faults)) {
    console.error(`${file}: too new for Chromium ${CHROMIUM}: ${fault}`);
    process.exitCode = 1;
  }
}
