import { diffArrays } from "diff";
import MarkdownIt from "markdown-it";
import { diffLines } from "./hunks";
import type { Origin } from "./origin";

export interface Comment {
  readonly id: number;
  /** Null for a deleted account. */
  readonly author: string | null;
  body: string;
}

export interface Thread extends Comment {
  readonly path: string;
  /** The commit that the comment was made on, and its lines there. */
  readonly commit: string;
  readonly first: number;
  readonly last: number;
  resolved: boolean;
  readonly replies: Comment[];
}

export function suggestionsIn(body: string) {
  const fences = new MarkdownIt({ html: true }).parse(body, {}).filter(({ type }) => type === "fence");
  return fences.filter(({ info }) => info === "suggestion").map(({ content }) => content);
}

/** What GitHub stores about a pull request, and what people can do to it. */
export class HostedPull {
  state: "open" | "closed" = "open";
  /** A locked conversation refuses new comments from an app's token. */
  locked = false;
  /** Makes GitHub give up on whatever needs the whole diff. */
  tooLargeToDiff = false;
  /** Files that are too large for GitHub to show a patch. */
  readonly patchless = new Set<string>();
  readonly reviews: Comment[] = [];
  readonly threads: Thread[] = [];
  readonly comments: Comment[] = [];
  private lastId = 5_000_000_000;

  constructor(readonly origin: Origin) {}

  newComment(author: string | null, body: string): Comment {
    return { id: ++this.lastId, author, body };
  }

  startThread(comment: Comment, path: string, first: number, last = first, commit = this.origin.head) {
    this.threads.push({ ...comment, path, first, last, commit, resolved: false, replies: [] });
  }

  files(head?: string) {
    if (!this.origin.has(this.origin.baseBranch)) return [];
    const listed = this.origin.changedFiles(head).slice(0, 3000);
    return listed.map(({ filename, patch }) => ({ filename, patch: this.patchless.has(filename) ? undefined : patch }));
  }

  /** Where a thread is at the head. It follows lines that move, and is outdated once any of them changes. */
  linesOf({ path, commit, first, last }: Thread, head = this.origin.head) {
    if (commit === head) return { first, last };
    if (this.origin.git("ls-tree", head, "--", path) === "") return undefined;
    const [before, after] = [commit, head].map((revision) => this.origin.read(path, revision).split("\n"));
    let [oldLine, newLine] = [1, 1];
    for (const { added, removed, count } of diffArrays(before, after)) {
      const shift = newLine - oldLine;
      const holdsThread = oldLine <= first && last < oldLine + count;
      if (!added && !removed && holdsThread) return { first: first + shift, last: last + shift };
      if (!added) oldLine += count;
      if (!removed) newLine += count;
    }
    return undefined;
  }

  /**
   * Commits suggestions as one batch and resolves their threads, as GitHub's button does. Returns how many.
   * GitHub does not say how it ends the new lines. Unless a test chooses, they end as the file's do.
   */
  commitSuggestions(threads = this.threads, lineEnding?: string) {
    const batch = threads
      .flatMap((thread) => {
        const lines = thread.resolved ? undefined : this.linesOf(thread);
        return lines ? suggestionsIn(thread.body).map((text) => ({ thread, text, ...lines })) : [];
      })
      .sort((a, b) => b.first - a.first);
    const listed = this.files();
    const files: Record<string, string> = {};
    const topmostEdit: Record<string, number> = {};
    for (const { thread, text, first, last } of batch) {
      const { path } = thread;
      const covered = diffLines(listed.find(({ filename }) => filename === path)?.patch, first, last);
      if (!covered) throw new Error(`${path}:${first}: the suggestion is outside the diff`);
      if (covered.some((line) => line.startsWith("-"))) throw new Error(`${path}:${first}: it spans a deleted line`);
      if (last >= (topmostEdit[path] ?? Infinity)) throw new Error(`${path}:${first}: two suggestions overlap`);
      topmostEdit[path] = first;

      const source = files[path] ?? this.origin.read(path);
      const ending = lineEnding ?? (source.includes("\r\n") ? "\r\n" : "\n");
      const lines = source.split(/(?<=\n)/);
      const written = lines[last - 1].endsWith("\n") ? text : text.slice(0, -1);
      files[path] = lines.toSpliced(first - 1, last - first + 1, written.replaceAll("\n", ending)).join("");
      thread.resolved = true;
    }
    if (batch.length > 0) this.origin.commit(files);
    return batch.length;
  }
}
