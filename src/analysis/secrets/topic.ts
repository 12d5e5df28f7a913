import type { Run } from "../../eval/graph/run";
import { memoizedWeakly } from "../../base/memoized";
import { distinct } from "../../base/collections";
import type { Baseline } from "../change/baseline";
import type { Verdict } from "../findings/duplicates";
import type { Revision, Subject } from "../check/revision";
import { directoryOf } from "../check/diagnostics";
import type { Secrets, Topic } from ".";
import { isUntracked } from "./flow";

/** What a finding speaks of. It tells `secrets` of the runs that the finding draws on and the survey did not add. */
export function topicOf({ sightings, fix }: Verdict, secrets: Secrets, head: Revision, baseline?: Baseline): Topic {
  const [first] = sightings;
  const deployed = distinct(sightings.map(({ of }) => of)).filter(({ environment }) => environment);
  const before = (subjects: readonly Subject[]): Run[] => subjects.flatMap((each) => baseline?.runFor(each) ?? []);
  const cells = sightings.map(({ cell }) => cell);
  const runs = [...distinct(cells.map(({ module }) => module.run)), ...before(deployed)];
  runs.forEach((run) => secrets.addValues(run));
  if (fix) {
    // A fix speaks for every environment, also for one that the change or the command leaves out.
    for (const revision of [head, head.whole()].filter((each) => each !== undefined)) {
      const { outline, workspace } = revision;
      const subjects = revision
        .subjectsIn([...outline.roots].filter((root) => outline.closure(root).has(directoryOf(first))))
        .filter(({ environment }) => environment?.varFiles.some((path) => isUntracked(path, workspace)));
      for (const run of [...subjects.map(runsOf(revision)), ...before(subjects)]) secrets.addValues(run);
    }
  }
  return { cells, runs };
}

const runsOf = memoizedWeakly((revision: Revision) => memoizedWeakly((subject: Subject) => revision.run(subject)));
