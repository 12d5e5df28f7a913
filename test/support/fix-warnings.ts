// A fix that throws costs a user only that fix. In a test it must fail the run.
process.on("warning", (warning) => {
  if (warning.name === "FixWarning") throw warning;
});
