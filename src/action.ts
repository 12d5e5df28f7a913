import { run } from "./github/run";

void run();
