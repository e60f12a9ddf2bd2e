// Builds the explorer's copy of CodeMirror, with its licences, from the versions in package-lock.json.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const vendor = "setalg/teaching/explorer/page/vendor";
const { metafile } = await build({
  stdin: { contents: readFileSync(`${vendor}/codemirror.d.ts`, "utf-8"), resolveDir: "." },
  banner: { js: "// CodeMirror, built by `npm run bundle`. Its authors and licences are in LICENSES.txt." },
  outfile: `${vendor}/codemirror.js`,
  bundle: true,
  format: "esm",
  metafile: true,
  minify: true,
});

const folders = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const licences = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf-8"));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf-8")}`;
});
writeFileSync(`${vendor}/LICENSES.txt`, licences.join("\n\n"));
