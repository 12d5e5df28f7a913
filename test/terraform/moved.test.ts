import { expect, test } from "vitest";
import { CHANGES } from "../plan/changes";
import { fixed } from "../plan/fixing";
import { scratchRoot } from "./scratch-root";

test.each(Object.entries(CHANGES))("Terraform keeps the instances through %s", async (_, change) => {
  const { base, varFiles, variables = [], planned = [] } = change;
  const root = await scratchRoot();
  const environments = varFiles?.map((path) => [`-var-file=${path}`, `-state=${path}.tfstate`]) ?? [
    variables.map((each) => `-var=${each}`),
  ];

  await root.write(base);
  for (const flags of environments) await root.apply(...flags);

  const head = { ...base, ...change.head };
  await root.write({ ...head, ...(await fixed(head, { base })).files });
  await root.terraform("fmt", "-check", "-recursive");
  for (const flags of environments) expect(await root.plannedActions(...flags)).toEqual(planned);
});
