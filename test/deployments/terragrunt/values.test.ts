import { expect, test } from "vitest";
import { memoryTree } from "../../../src/files/overlay-tree";
import { Revision } from "../../../src/analysis/check/revision";
import { Loader } from "../../../src/project/loader";
import { UNIT, UNITS } from "../../support/terragrunt";

test.each(UNITS)("$name", ({ files, unit = UNIT, seen }) => {
  const revision = new Revision(new Loader(memoryTree(files)), { paths: ["."], varFiles: [] });
  const targets = revision.targetsIn().filter(({ deployment }) => deployment);
  expect(targets.map(({ deployment }) => deployment.directory).filter((name) => name !== "live/prod/net")).toEqual([
    unit,
  ]);
  expect(revision.terragrunt.gaps()).toEqual([]);

  const { blocks } = revision.run(targets.find(({ deployment }) => deployment.directory === unit));
  expect(blocks[0].instances.map(({ key }) => JSON.parse(key))).toEqual([seen]);
});
