// Loaded before a measured program. It prints the peak of memory, in kilobytes.
process.on("exit", () => process.stderr.write(`${process.resourceUsage().maxRSS}\n`));
