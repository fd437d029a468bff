// Runs tsc. It checks whatever a script imports, even an excluded file, so its findings are sifted here instead.

import { spawnSync } from "node:child_process";

import { UNCHECKED } from "./unchecked.js";

const tsc = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", "--pretty", "false"], {
  encoding: "utf8",
  maxBuffer: Infinity,
});
const findings = tsc.stdout.split(/^(?=\S)/m).filter(Boolean); // each goes on in indented lines
const faults = findings.filter((finding) => !UNCHECKED.some((script) => finding.startsWith(`${script}(`)));
const couldNotRun = tsc.status !== 0 && (!findings.length || tsc.stderr);

process.stdout.write(faults.join("") + tsc.stderr);
process.exitCode = faults.length || couldNotRun ? 1 : 0;
