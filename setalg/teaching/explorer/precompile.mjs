// Replaces the source in some archives by bytecode, which only Pyodide's own version of Python can write.
// Usage: node precompile.mjs FOLDER ARCHIVE...
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [folder = ".", ...archives] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const python = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0" } });
const compile = python.runPython(`
import importlib.util, marshal, zipfile

def compile_archive(source, target, optimize):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name.endswith(".py"):
                code = marshal.dumps(compile(data, name, "exec", dont_inherit=True, optimize=optimize))
                name, data = name + "c", importlib.util.MAGIC_NUMBER + b"\\1" + bytes(11) + code
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

compile_archive`);

for (const archive of archives) {
  python.FS.writeFile("/source.zip", readFileSync(join(folder, archive)));
  // Nothing reads the docstrings of the standard library.
  compile("/source.zip", "/compiled.zip", archive === "python_stdlib.zip" ? 2 : 0);
  writeFileSync(join(folder, archive), python.FS.readFile("/compiled.zip"));
}
