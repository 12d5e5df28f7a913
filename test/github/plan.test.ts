import { expect, test } from "vitest";
import { findingBody, type Review } from "../../src/github/bodies";
import type { Thread } from "../../src/github/conversation";
import { planReview, planSummary, planThreadEdits } from "../../src/github/plan";
import type { Finding } from "../../src/report/finding";
import { prose } from "../../src/base/prose";
import { at, diffAdding, findingOf, fixOf, replacing, reportOf } from "./made-up";

const diff = diffAdding(10);
const fixable = findingOf({ fix: fixOf([replacing("line 10", "mended")]) });

function reviewOf(...findings: Finding[]): Review {
  const filesUrl = "https://example.com/blob/c0ffee";
  return { report: reportOf(findings), head: "c0ffee", filesUrl, failOn: "error", instance: "i", scope: [] };
}

function conversationWith(...threads: Partial<Thread>[]) {
  const body = findingBody(reviewOf(), fixable, at(10), ["mended"]);
  const usual = { author: "bot", body, threadId: "t", span: at(10), resolved: false, canResolve: false };
  return { viewer: "bot", comments: [], threads: threads.map((thread, id) => ({ id, ...usual, ...thread })) };
}

test("a notice starts no conversation", () => {
  const review = reviewOf(findingOf({ severity: "notice" }));
  expect(planReview(review, diff, conversationWith())).toBeUndefined();
  expect(planSummary(review, conversationWith())).toBeUndefined();
});

test("a comment on the cause links the loop", () => {
  const finding = findingOf({ place: at(25), related: [{ place: at(10), message: [] }] });
  expect(planReview(reviewOf(finding), diff, conversationWith())?.comments[0].body).toContain("main.tf#L25");
});

test("a finding that changed is edited in place", () => {
  const review = reviewOf({ ...fixable, detail: prose`Now two keys are missing.` });
  expect(planReview(review, diff, conversationWith({}))).toBeUndefined();
  const [edit] = planThreadEdits(review, diff, conversationWith({}));
  expect(edit.body).toMatch(/Now two keys[^]*```suggestion\nmended/);
});

test("a comment on any of the failures that are now one finding is that finding's comment", () => {
  const review = reviewOf({ ...fixable, fingerprint: "0123456789abcdef", aliases: [fixable.fingerprint] });
  expect(planReview(review, diff, conversationWith({}))).toBeUndefined();
  expect(planThreadEdits(review, diff, conversationWith({}))).toEqual([]);
});

test("a suggestion that no longer fits its comment's lines becomes a diff", () => {
  const review = reviewOf(findingOf({ fix: fixOf([replacing("line 11", "mended")]) }));
  const [edit] = planThreadEdits(review, diff, conversationWith({}));
  expect(edit.body).toContain("```diff");
  expect(edit.body).not.toContain("```suggestion");
});

test("an outdated comment is repeated only to offer a suggestion", () => {
  const outdated = conversationWith({ span: undefined });
  expect(planReview(reviewOf(findingOf()), diff, outdated)).toBeUndefined();
  expect(planReview(reviewOf(fixable), diff, outdated)?.comments).toHaveLength(1);
});

test("a comment stays within GitHub's size, with its marker", () => {
  const related = Array.from({ length: 2000 }, () => ({ place: at(1), message: prose`${"é".repeat(100)}` }));
  const body = findingBody(reviewOf(), findingOf({ related }));
  expect(Buffer.byteLength(body)).toBeLessThan(65_536);
  expect(body).toMatch(/^<!-- tfloop [^]*There is no key/);
});
