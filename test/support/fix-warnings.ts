// A fix or a function that throws costs a user only its result. In a test it must fail the run.
process.on("warning", (warning) => {
  if (warning.name === "FixWarning" || warning.name === "FunctionWarning") throw warning;
});
