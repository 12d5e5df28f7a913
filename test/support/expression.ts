import { expandForEach } from "../../src/eval/graph/expansion";
import { runWithValues } from "../../src/eval/graph/run";
import { deploymentOf } from "../../src/deployments/finder";
import { Project } from "../../src/project/project";
import { memoryTree } from "../../src/files/overlay-tree";
import { ModuleGraph } from "../../src/project/module-graph";
import { Loader } from "../../src/project/loader";

/** Evaluates an expression as a local of a root that holds `scopeSource`. */
export function evaluateIn(scopeSource, expression, files = {}) {
  const tree = memoryTree({
    ...files,
    "scope.tf": scopeSource,
    "subject.tf": `locals {\n  subject = ${expression}\n}\n`,
  });
  const loader = new Loader(tree);
  const project = new Project(loader, new ModuleGraph(loader, ["."]));
  const root = project.loader.module(".");
  if (root.failures.length > 0) throw new SyntaxError(root.failures[0].message);
  const run = runWithValues(project, deploymentOf(loader, root, { finder: "root", reason: [], certainty: "stated" }));
  if (run.limit) throw run.limit;
  const value = run.root.local("subject").evaluate();
  return {
    value,
    faults: run.log.faults.filter(({ expr }) => expr.range.path === "subject.tf"),
    forEach: expandForEach(value),
  };
}
