import { posix } from "node:path";
import { distinct, distinctBy } from "../../base/collections";
import { lazy } from "../../base/memoized";
import { prose, type Prose } from "../../base/prose";
import { placeOf } from "../../base/range";
import type { Run } from "../../eval";
import type { Change } from "../../files/file-tree";
import { isWithin } from "../../files/paths";
import { isConfigFile } from "../../hcl/parser/syntax";
import { isBackendConfig } from "../../project/backend-config";
import { readableAssignmentsIn } from "../../project/deployment";
import { isVarFile, sourcesIn } from "../../project/file-index";
import { isTemplate } from "../../project/templates";
import { nameText, type DeploymentName } from "../../report/deployment-name";
import type { ChangedInput } from "../../report/report";
import type { Policy } from "../check/policy";
import type { Revision, Target } from "../check/revision";
import { decodedFiles } from "./decoded-files";
import type { Unchecked } from "./unchecked";

const NOT_DEPLOYED = /(^|\/)[._]?(examples?|samples?|templates?|tests?|testdata|fixtures?|docs?|\.terraform)\//i;
/** A name that starts with a dot is some tool's own. */
const DATA_FILE = /(^|\/)[^./][^/]*\.(ya?ml|json|csv)$/;
const TERRAGRUNT_FILE = /(^|\/)terragrunt(\.stack)?\.hcl$/;

/** Accounts for each changed file that is not code: the deployments that read it, or a finding that none does. */
export class ChangedInputs {
  private readonly readers = new Map<string, DeploymentName[]>();
  private readonly paths: readonly string[];

  constructor(
    private readonly head: Revision,
    { paths }: Change,
  ) {
    this.paths = paths.filter((path) => !isConfigFile(path));
  }

  add(target: Target, { modules }: Run): void {
    if (!target.deployment || this.paths.length === 0) return;
    const files = new Set(this.head.filesOf(target));
    const data = distinct(modules.flatMap(({ cells }) => [...cells.values()].flatMap((cell) => cell.dataPaths ?? [])));
    // A function that lists a folder does not make its var files anybody's values.
    const isData = (path: string): boolean =>
      data.some((read) => (isVarFile(path) ? read === path : isWithin(read, path)));
    for (const path of this.paths.filter((each) => files.has(each) || isData(each)))
      this.readers.set(path, [...(this.readers.get(path) ?? []), target.deployment.name]);
  }

  get read(): ChangedInput[] {
    return [...this.readers].map(([path, deployments]) => ({ path, deployments: distinctBy(deployments, nameText) }));
  }

  unread(policy: Policy): Unchecked[] {
    const severity = policy.levelOf("unchecked") ?? "warning";
    if (severity === "off") return [];
    return this.paths.flatMap((path): Unchecked[] => {
      const isInScope = policy.reports(path) && this.head.settings.paths.some((top) => isWithin(top, path));
      const wording = isInScope && !this.readers.has(path) && !NOT_DEPLOYED.test(path) && this.wordingFor(path);
      if (!wording || this.isReadOutsideScope(path) || this.readByFailedDownloads().has(path)) return [];
      return [{ rule: "unchecked", severity, at: { path, start: 0, end: 0 }, ...wording }];
    });
  }

  private wordingFor(path: string): { headline: Prose; detail: Prose } | undefined {
    const exclude = prose`If it is not deployed, list it under ${"exclude"} in ${".tfloop.yml"}.`;
    if (this.holdsValues(path))
      return {
        headline: prose`No deployment that tfloop found reads ${posix.basename(path)}`,
        detail: prose`Its values were not checked. Name it and its root under ${"roots"} in ${".tfloop.yml"}. If it is not deployed, list it under ${"exclude"}.`,
      };
    if (this.isTerragruntFile(path))
      return {
        headline: prose`No Terragrunt unit that tfloop can evaluate reads ${posix.basename(path)}`,
        detail: prose`Its inputs were not checked. ${"tfloop roots"} lists the units that were found. ${exclude}`,
      };
    if (this.isCalledSubmodule(path))
      return {
        headline: prose`The submodule ${path} changes, and tfloop cannot see into it`,
        detail: prose`The modules in it were not checked, nor what the change does to their instances. Review a plan.`,
      };
    const decoder = DATA_FILE.test(path) ? decodedFiles(this.head).get(path) : undefined;
    if (!decoder) return undefined;
    const { line } = placeOf(decoder, this.head.loader.tree.read(decoder.path) ?? "");
    return {
      headline: prose`No deployment that tfloop found reads ${posix.basename(path)}`,
      detail: prose`Its data was not checked. ${`${decoder.path}:${line}`} may read it, with values that tfloop does not have. Put those in a var file, and name that under ${"roots"} in ${".tfloop.yml"}.`,
    };
  }

  private holdsValues(path: string): boolean {
    const { loader } = this.head;
    if (!isVarFile(path) || loader.tree.read(path) === undefined || isTemplate(loader, path)) return false;
    const assignments = readableAssignmentsIn(loader, path);
    if (!assignments) return true;
    const names = [...assignments.keys()];
    return names.length > 0 && !isBackendConfig(names);
  }

  private isTerragruntFile(path: string): boolean {
    const text = path.endsWith(".hcl") ? this.head.loader.tree.read(path) : undefined;
    return text !== undefined && (TERRAGRUNT_FILE.test(path) || /^inputs\s*=/m.test(text));
  }

  private isCalledSubmodule(path: string): boolean {
    const { loader, graph } = this.head;
    const declared = [...(loader.tree.read(".gitmodules") ?? "").matchAll(/^\s*path\s*=\s*"?(.*?)"?\s*$/gm)];
    if (!declared.some(([, each]) => each === path)) return false;
    return graph.modules.some((directory) =>
      loader
        .configFiles(directory)
        .flatMap((file) => sourcesIn(loader.tree.read(file) ?? ""))
        .some((source) => source.startsWith(".") && isWithin(path, posix.join(directory, source))),
    );
  }

  /** A download that fails never fails the check. The summary names those units, with the cause. */
  private readonly readByFailedDownloads = lazy((): ReadonlySet<string> => {
    const { terragrunt, settings } = this.head;
    const lacking = settings.remote?.download ? terragrunt.gaps() : [];
    return new Set(lacking.flatMap(({ remote, files }) => (remote ? files : [])));
  });

  /** A run that is limited to some paths or var files leaves the others to another run. */
  private isReadOutsideScope(path: string): boolean {
    // Which data files the other runs read, only evaluating them would tell.
    return (
      this.readOutsideScope().has(path) ||
      (!isVarFile(path) && DATA_FILE.test(path) && this.head.settings.varFiles.length > 0)
    );
  }

  private readonly readOutsideScope = lazy((): ReadonlySet<string> => {
    const whole = this.head.whole();
    return new Set(whole?.targetsIn().flatMap((target) => (target.deployment ? whole.filesOf(target) : [])));
  });
}
