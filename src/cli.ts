#!/usr/bin/env node
import { join } from "node:path";
import { CodeCache } from "./cli/code-cache";
import { exitWhenWritten } from "./cli/exit";
import { tuneForShortRuns } from "./cli/tuning";
import "./cli/node-version";

tuneForShortRuns();

const cache = new CodeCache();
const { main } = cache.load(join(import.meta.dirname, "cli-main.js")) as typeof import("./cli/main");

// A cache holds the functions that have run, and anything but a check runs few.
void main(process.argv, () => cache.save()).then(exitWhenWritten);
