import { distinct } from "../../base/collections";
import { memoizedWeakly } from "../../base/memoized";
import type { Run } from "../../eval";
import { varFilesOf } from "../../project/deployment";
import type { Baseline } from "../change/baseline";
import { directoryOf } from "../check/diagnostics";
import type { Revision, Target } from "../check/revision";
import type { Secrets, Topic } from "../secrets";
import { isUntracked } from "../secrets/flow";
import type { DiagnosticGroup } from "./duplicates";

/** The cells and runs that a finding may quote. Those runs are added to `secrets`, which may not have seen them. */
export function topicOf(
  { diagnostics, fix }: DiagnosticGroup,
  secrets: Secrets,
  head: Revision,
  baseline?: Baseline,
): Topic {
  const [first] = diagnostics;
  const deployed = distinct(diagnostics.map(({ of }) => of)).filter(({ deployment }) => deployment);
  const before = (targets: readonly Target[]): Run[] => targets.flatMap((each) => baseline?.runFor(each) ?? []);
  const cells = diagnostics.map(({ cell }) => cell);
  const runs = [...distinct(cells.map(({ instance }) => instance.run)), ...before(deployed)];
  runs.forEach((run) => secrets.addValues(run));
  if (fix) {
    // A fix speaks for every deployment, also for one that the change or the command leaves out.
    for (const revision of [head, head.whole()].filter((each) => each !== undefined)) {
      const { graph, loader } = revision;
      const targets = revision
        .targetsIn([...graph.roots].filter((root) => graph.closure(root).has(directoryOf(first))))
        .filter(({ deployment }) => varFilesOf(deployment).some((path) => isUntracked(path, loader)));
      for (const run of [...targets.map(runsOf(revision)), ...before(targets)]) secrets.addValues(run);
    }
  }
  return { cells, runs };
}

const runsOf = memoizedWeakly((revision: Revision) => memoizedWeakly((target: Target) => revision.run(target)));
