// Comments outlive the release that posted them. released/VERSION holds what that release wrote, and is never edited.
// To record a release, set TFLOOP_RECORD to the absolute path of its dist/action.js, and run this file.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { openPullRequest } from "../support/pull-request";
import { PULLS } from "./released/pulls";

const RELEASED = join(import.meta.dirname, "released");
const action = process.env.TFLOOP_RECORD;

interface Recording {
  reviews: string[];
  threads: { path: string; first: number; last: number; body: string }[];
  comments: string[];
}

const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));
const stateOf = ({ path, first, body }: Recording["threads"][number]) =>
  `${path}:${first} ${/ id=\w+ state=\w+/.exec(body)?.[0]}`;

if (action) {
  test.each(Object.entries(PULLS))("records %s", async (name, { base, head, inputs }) => {
    const { pull, github, run } = await openPullRequest({ base, head });
    await run({ action, inputs });
    expect(pull.threads).not.toEqual([]);
    // The port differs from run to run.
    const textOf = ({ body }: { body: string }) => body.replaceAll(github.url, "https://github.example");
    const recording: Recording = {
      reviews: pull.reviews.map(textOf),
      threads: pull.threads.map(({ path, first, last, body }) => ({ path, first, last, body: textOf({ body }) })),
      comments: pull.comments.map(textOf),
    };
    const file = join(RELEASED, readJson(join(action, "../../package.json")).version, `${name}.json`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${JSON.stringify(recording, null, 2)}\n`);
  });
}

const versions = action ? [] : readdirSync(RELEASED).filter((name) => /^\d/.test(name));

describe.each(versions)("the comments of %s", (version) => {
  const names = readdirSync(join(RELEASED, version)).map((file) => file.replace(/\.json$/, ""));

  test.each(names)("%s: they are not repeated, and are closed once fixed", async (name) => {
    const { reviews, threads, comments }: Recording = readJson(join(RELEASED, version, `${name}.json`));
    const { base, head, repair, inputs } = PULLS[name];
    const { pull, origin, github, run } = await openPullRequest({ base, head });
    const posted = (body: string) => pull.newComment(github.token.login, body);
    pull.reviews.push(...reviews.map(posted));
    pull.comments.push(...comments.map(posted));
    for (const { body, path, first, last } of threads) pull.startThread(posted(body), path, first, last);

    await run({ inputs });
    expect(pull.threads.map(stateOf)).toEqual(threads.map(stateOf));

    origin.commit(repair);
    await run({ inputs });
    expect(pull.threads.map(stateOf)).toEqual(threads.map((thread) => stateOf(thread).replace("=open", "=fixed")));
    expect(pull.reviews).toHaveLength(reviews.length);
    expect(pull.comments).toMatchObject([{ body: expect.stringMatching(/no new|nothing/i) }]);
  });
});
