import { expect, test } from "vitest";
import type { ExplainedLoop, Explanation } from "../../src/report/explanation";
import { prose } from "../../src/base/prose";
import { explanationText } from "../../src/output/text/explanation";
import { explanationJson } from "../../src/output/json";
import { relocateExplanation } from "../../src/output/relocate";
import { aName } from "../support/deployment-names";
import { placeAt, PLAIN } from "./terminal-fixtures";

const aLoop = (address: string, kind: ExplainedLoop["kind"], rest: Partial<ExplainedLoop>): ExplainedLoop => ({
  address,
  kind,
  place: placeAt("for_each"),
  outcome: "expanded",
  elements: [],
  ...rest,
});

const bare = { arguments: [], blocks: [] };
const portArguments = [
  { name: "from_port", value: "80" },
  { name: "self", value: "true" },
];
const ingress = aLoop("ingress", "dynamic", {
  elements: [{ ...bare, key: "0", value: "80", arguments: portArguments }],
});

const explanation: Explanation = {
  deployment: aName("."),
  deployments: 1,
  unchecked: [],
  instances: ['aws_security_group.app["web"]', "aws_security_group.lb", "aws_eip.nat[0]"],
  loops: [
    aLoop("aws_security_group.app", "for_each", {
      elements: [{ ...bare, key: '"web"', value: "{ ports = [80] }", blocks: [ingress] }],
    }),
    aLoop("aws_security_group.lb", "single", { elements: [{ ...bare, blocks: [ingress] }] }),
    aLoop("aws_eip.nat", "count", { elements: [{ ...bare, key: "0" }] }),
    aLoop("aws_route.out", "for_each", { outcome: "undecided", reason: prose`${"var.routes"} is not set` }),
  ],
};

test("text draws each loop as a tree", () => {
  expect(explanationText(explanation, PLAIN)).toMatchInlineSnapshot(`
    "aws_security_group.app  for_each: 1 instance  main.tf:6
    └─ ["web"] => { ports = [80] }
       └─ dynamic "ingress"  1 block  main.tf:6
          └─ [0] => 80
             ├─ from_port = 80
             └─ self      = true

    aws_security_group.lb  main.tf:6
    └─ dynamic "ingress"  1 block  main.tf:6
       └─ [0] => 80
          ├─ from_port = 80
          └─ self      = true

    aws_eip.nat  count: 1 instance  main.tf:6
    └─ [0]

    aws_route.out  for_each: not decided  main.tf:6
    └─ \`var.routes\` is not set

    3 resource instances, besides those of the loops that did not expand.
    "
  `);
});

test("text neutralises keys and values", () => {
  const loops = [aLoop("a.b", "for_each", { elements: [{ ...bare, key: "\u001b[2J", value: "\n::error::##[x]" }] })];
  expect(explanationText({ ...explanation, instances: [], loops }, PLAIN)).toContain(
    "[\\u001b[2J] => \\n::error::##\\[x]",
  );
});

test("JSON has the instances, and every loop under the reader's paths", () => {
  const { instances, loops } = JSON.parse(explanationJson(relocateExplanation(explanation, (path) => `net/${path}`)));
  expect(instances).toEqual(explanation.instances);
  expect(loops[0].elements[0].blocks[0]).toMatchObject({ address: "ingress", path: "net/main.tf", line: 6 });
  expect(loops[3]).toMatchObject({ outcome: "undecided", reason: "`var.routes` is not set" });
});
