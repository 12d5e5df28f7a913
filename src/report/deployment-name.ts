/** What people know a deployment by. It stays in parts until it is printed, since its paths depend on the reader. */
export interface DeploymentName {
  readonly directory: string;
  /** The var files that Terraform does not load by itself, or the file of a test. */
  readonly files: readonly string[];
  /** The label of a test's `run` block. */
  readonly run?: string;
  readonly workspace?: string;
}

/** `net with prod.tfvars in workspace eu` */
export function nameText(name: DeploymentName): string {
  const [files, workspace] = clausesOf(name);
  return name.directory + (files && ` with ${files}`) + (workspace && ` in ${workspace}`);
}

/** The same without a directory `.`, which adds nothing to the files or the workspace. */
export function shortNameText(name: DeploymentName): string {
  return (name.directory === "." && clausesOf(name).filter(Boolean).join(" in ")) || nameText(name);
}

function clausesOf({ files, run, workspace }: DeploymentName): [files: string, workspace: string] {
  return [
    files.join(", ") + (run === undefined ? "" : ` (run ${run})`),
    workspace === undefined ? "" : `workspace ${workspace}`,
  ];
}
