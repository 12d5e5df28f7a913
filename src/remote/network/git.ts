import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { withoutLogin } from "../support/address";
import { digest, type Resolution } from "../support/cache";
import { DownloadError } from "../support/failure";
import type { Context } from "./context";
import { runGit, type GitSetting } from "./git-environment";
import { FetchRefused, GitRemote, REMOTE } from "./git-remote";
import { PackageWriter } from "./package-writer";

/** What a `ref` turned out to be. */
interface Revision {
  /** A full name such as `refs/tags/v1.0.0`, `HEAD`, or a hash. */
  readonly name: string;
  /** Where it is known before fetching. */
  readonly commit?: string;
  readonly isPinned: boolean;
}

const FULL_HASH = /^[\da-f]{40}$/i;
const SHORT_HASH = /^[\da-f]{4,39}$/i;

/** `v1` and `latest` are moved from release to release. */
const MOVING_TAG = /^refs\/tags\/(v?\d{1,2}|\D*)$/;

const FETCHED = "refs/fetched";

/** `isPublished`: a registry has named this revision. */
export async function fetchRepository(
  context: Context,
  address: URL,
  { isPublished }: { isPublished: boolean },
): Promise<Resolution> {
  const url = new URL(address);
  url.search = "";
  const remote = await GitRemote.open(context, url);
  const refs = (): Promise<ReadonlyMap<string, string>> =>
    context.once(`refs ${url.href}`, () => listRefs(context, remote));
  const revision = await findRevision(address.searchParams, refs, () => findHead(context, remote));

  // The kind of access is in the name, so that knowing a hash does not open what credentials have read.
  const contentOf = (commit: string): string => digest(`${context.access} ${withoutLogin(url).href} ${commit}`);
  const commit = await context.once(`commit ${url.href} ${revision.commit ?? revision.name}`, async () => {
    if (revision.commit !== undefined && context.cache.has(contentOf(revision.commit))) return revision.commit;
    return context.cache.withScratch(async (scratch) => {
      const repository = new Repository(context, join(scratch, "git"), url.host);
      const fetched = await repository.fetch(remote, revision.name);
      const writer = new PackageWriter(context, join(scratch, "files"));
      await repository.checkOut(fetched, writer);
      writer.finish(contentOf(fetched));
      return fetched;
    });
  });

  // Only a full hash reaches a commit that is on none of the repository's own branches and tags.
  const isOwn = isPublished || !FULL_HASH.test(revision.name) || [...(await refs()).values()].includes(commit);
  return { content: contentOf(commit), subdirectory: ".", commit, isPinned: revision.isPinned, isPublished: isOwn };
}

/** The commit of each branch and tag. */
async function listRefs(context: Context, remote: GitRemote): Promise<Map<string, string>> {
  const listing = await remote.run(context, { args: ["ls-remote", "--heads", "--tags", "--", REMOTE] });
  // An annotated tag's second line, `refs/tags/v1^{}`, has its commit.
  const lines = listing.matchAll(/^([\da-f]{40})\t(refs\/[^\s^:*]+)(?:\^\{\})?$/gm);
  return new Map([...lines].map(([, commit = "", name = ""]) => [name, commit]));
}

/** Asking is cheaper than fetching a default branch that has not moved. */
async function findHead(context: Context, remote: GitRemote): Promise<string | undefined> {
  const listing = await remote.run(context, { args: ["ls-remote", "--", REMOTE, "HEAD"] });
  return /^([\da-f]{40})\tHEAD$/m.exec(listing)?.[1];
}

async function findRevision(
  parameters: URLSearchParams,
  listed: () => Promise<ReadonlyMap<string, string>>,
  head: () => Promise<string | undefined>,
): Promise<Revision> {
  const ref = parameters.get("ref") || "HEAD";
  if (ref === "HEAD") return { name: ref, commit: await head(), isPinned: false };
  if (FULL_HASH.test(ref)) return { name: ref, commit: ref.toLowerCase(), isPinned: true };

  const refs = await listed();
  const [tag, branch] = [`refs/tags/${ref}`, `refs/heads/${ref}`];
  // With `depth`, Terraform runs `git clone --branch`, which prefers a branch. Otherwise it runs `git checkout`.
  const preferred = Number(parameters.get("depth")) > 0 ? [branch, tag] : [tag, branch];
  const name = [ref, `refs/${ref}`, ...preferred, ref.replace(/^origin\//, "refs/heads/")].find((each) =>
    refs.has(each),
  );
  if (name !== undefined) {
    return { name, commit: refs.get(name), isPinned: name.startsWith("refs/tags/") && !MOVING_TAG.test(name) };
  }
  if (SHORT_HASH.test(ref)) return { name: ref, isPinned: true };
  throw missingRevision();
}

function missingRevision(): DownloadError {
  return new DownloadError("no-matching-version", "the repository has no such tag, branch or commit");
}

/** A bare repository that lasts for one download. */
class Repository {
  constructor(
    private readonly context: Context,
    private readonly directory: string,
    private readonly host: string,
  ) {}

  /** Gives the commit. */
  async fetch(remote: GitRemote, name: string): Promise<string> {
    await this.git(["init", "--quiet", "--bare", "--template="]);
    const fetch = (options: readonly string[], refspecs: readonly string[]): Promise<string> => {
      const args = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", ...options, "--", REMOTE, ...refspecs];
      return remote.run(this.context, { args, repository: this.directory, written: () => this.size() });
    };

    if (!SHORT_HASH.test(name)) {
      try {
        await fetch(["--depth=1"], [`${name}:${FETCHED}`]);
        return await this.commitOf(FETCHED);
      } catch (error) {
        if (!(error instanceof FetchRefused)) throw error;
      }
    }
    // No server takes a short hash, and some take neither a full one nor `--depth`.
    const isHash = SHORT_HASH.test(name) || FULL_HASH.test(name);
    await fetch([], isHash ? ["refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*"] : [`${name}:${FETCHED}`]);
    return this.commitOf(isHash ? name : FETCHED);
  }

  /** With no configuration, `.gitattributes` can name no filter to run. */
  async checkOut(commit: string, writer: PackageWriter): Promise<void> {
    const listing = await this.git(["ls-tree", "-r", "-t", "-z", "--long", commit]);
    const entries = Array.from(
      listing.matchAll(/(\d+) \w+ \w+ +(\d+|-)\t([^\0]*)\0/g),
      ([, mode, size, name = ""]) => ({
        mode,
        path: writer.admit(name, Number(size) || 0),
      }),
    );
    // Git then writes a link as a file that holds its target.
    await this.git([`--work-tree=${writer.top}`, "read-tree", "--reset", "-u", commit], [["core.symlinks", "false"]]);
    for (const { mode, path } of entries) {
      if (mode === "120000") writer.link(path, readFileSync(path, "utf8"));
      // A submodule's empty folder would pass for a module with nothing in it.
      if (mode === "120000" || mode === "160000") rmSync(path, { recursive: true });
    }
  }

  private async commitOf(name: string): Promise<string> {
    const args = ["rev-parse", "--verify", "--quiet", `${name}^{commit}`];
    return (await this.git(args, [], missingRevision())).trim();
  }

  private async git(
    args: readonly string[],
    settings: readonly GitSetting[] = [],
    failure: DownloadError = new DownloadError("bad-response", "git could not unpack the repository's files"),
  ): Promise<string> {
    const { context, directory: repository, host } = this;
    const { succeeded, stdout } = await runGit(context, { args, settings, repository, host, asUser: false });
    if (!succeeded) throw failure;
    return stdout.toString();
  }

  private size(): number {
    const objects = join(this.directory, "objects");
    try {
      const names = readdirSync(objects, { recursive: true, encoding: "utf8" });
      return names.reduce(
        (sum, name) => sum + (statSync(join(objects, name), { throwIfNoEntry: false })?.size ?? 0),
        0,
      );
    } catch {
      // Git has just moved a folder. The next look will count it.
      return 0;
    }
  }
}
