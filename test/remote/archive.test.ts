import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { posixTest } from "../support/posix";
import { download, everythingIn, machine, packageOf, textOf } from "../support/remote/machine";
import { tarGzOf, tarOf, zipOf } from "../support/remote/packages";
import { answering, basic, redirectingTo, sending, serve } from "../support/remote/servers";

const FILES = { "main.tf": "top" };

async function served(bytes: Buffer | string) {
  return { ...(await machine()), ...(await serve(sending(bytes))) };
}

describe.each([
  ["zip", zipOf],
  ["tar.gz", tarGzOf],
  ["tar", tarOf],
])("a %s archive", (format, pack) => {
  test("is known by its name or by ?archive, and * is its one top folder", async () => {
    const { url, requests } = await served(pack({ "net-1.0/é/main.tf": "inner" }));
    expect(textOf(await download(`${url}/net.${format}//*/é`))).toBe("inner");
    expect(textOf(await download(`${url}/net//net-1.0/é?sig=a%2fb&archive=${format}`))).toBe("inner");
    expect(requests.map((request) => request.url)).toEqual([`/net.${format}`, "/net?sig=a%2fb"]);
  });

  test("cannot write outside the package", async () => {
    const { url, home } = await served(pack({ ...FILES, "../../escaped.tf": "x" }));
    expect(await download(`${url}/net.${format}`)).toMatchObject({ cause: "unsafe" });
    expect(everythingIn(home)).not.toContain("escaped");
  });

  posixTest("keeps only the links that stay inside", async () => {
    const links = { "in.tf": "main.tf", here: ".", up: "..", sly: "here/..", root: "/", loop: "loop", d: ".." };
    const entries = Object.fromEntries(Object.entries(links).map(([name, link]) => [name, { link }]));
    const { url } = await served(pack({ ...entries, ...FILES, "d/through.tf": "x" }));
    const result = await download(`${url}/net.${format}`);
    expect(readdirSync(packageOf(result).directory).sort()).toEqual(["d", "here", "in.tf", "main.tf"]);
    expect([textOf(result, "in.tf"), textOf(result, "d/through.tf")]).toEqual(["top", "x"]);
  });

  test("is refused past the limits, however small it is packed", async () => {
    const { url } = await served(pack({ a: "0".repeat(100_000), b: "" }));
    for (const limits of [{ packageBytes: 10_000 }, { packageFiles: 1 }, { runBytes: 10_000 }]) {
      expect(await download(`${url}/net.${format}`, { limits })).toMatchObject({ cause: "too-large" });
    }
  });

  test.each([
    ["a web page", Buffer.from("<html>".repeat(200))],
    ["cut short", pack({ "main.tf": "x".repeat(2000) }).subarray(0, format === "tar" ? 1024 : 60)],
    ["compressed twice", gzipSync(pack(FILES))],
  ])("is refused if it is %s", async (_, bytes) => {
    const { url } = await served(bytes);
    expect(await download(`${url}/net.${format}`)).toMatchObject({ cause: "bad-response" });
  });
});

for (const [format, program] of Object.entries({ "tar.xz": "xz", "tar.bz2": "bzip2" })) {
  const { error, stdout } = spawnSync(program, { input: tarOf(FILES) });
  test.skipIf(error)(`${program} unpacks a ${format} archive`, async () => {
    const { url } = await served(stdout);
    expect(textOf(await download(`${url}/net.${format}`))).toBe("top");
  });
}

posixTest("a hard link is kept only inside", async () => {
  const { url } = await served(tarOf({ ...FILES, "a/copy.tf": { hardLink: "main.tf" }, b: { hardLink: "../x" } }));
  const result = await download(`${url}/net.tar`);
  expect(textOf(result, "a/copy.tf")).toBe("top");
  expect(readdirSync(packageOf(result).directory).sort()).toEqual(["a", "main.tf"]);
});

test("an answer that never ends is cut off, by size or by time", async () => {
  await machine();
  const { url } = await serve((_, response) => {
    const timer = setInterval(() => response.write("x".repeat(1000)), 2);
    response.on("close", () => clearInterval(timer));
  });
  expect(await download(`${url}/net.zip`, { limits: { packageBytes: 5000 } })).toMatchObject({ cause: "too-large" });
  expect(await download(`${url}/net.zip`, { limits: { packageMs: 100 } })).toMatchObject({ cause: "timeout" });
  expect(await download(`${url}/net.zip`, { limits: { runMs: 100 } })).toMatchObject({ cause: "timeout" });
});

test("a checksum is verified", async () => {
  const { url } = await served(zipOf(FILES));
  const sum = createHash("sha256").update(zipOf(FILES)).digest("hex");
  expect(textOf(await download(`${url}/net.zip?checksum=sha256:${sum}`))).toBe("top");
  expect(await download(`${url}/net.zip?checksum=sha256:00`)).toMatchObject({ cause: "bad-response" });
});

test("another URL names the source in a header or a meta tag", async () => {
  const { url } = await served(zipOf({ "a/main.tf": "a" }));
  const byHeader = await serve(answering(200, { "x-terraform-get": `${url}/net.zip` }));
  const byTag = await serve(sending(`<head><meta content="${url}/net.zip//a" name="terraform-get" /></head>`));
  expect(textOf(await download(`${byHeader.url}/net//a`))).toBe("a");
  expect(textOf(await download(`${byTag.url}/net`))).toBe("a");
  expect(byHeader.requests).toEqual([{ url: "/net?terraform-get=1" }]);
});

test.each([answering(200, { "x-terraform-get": "/again" }), redirectingTo("")])("a circle ends", async (handler) => {
  await machine();
  const { url } = await serve(handler);
  expect(await download(`${url}/net`)).toMatchObject({ cause: "bad-response" });
});

test("a login from the address or .netrc stays with its origin", async () => {
  const { append, cache, ...storage } = await served(zipOf(FILES));
  const front = await serve(redirectingTo(storage.url));
  append(".netrc", `machine ${front.host}\n  login me password SECRET1\ndefault login any password SECRET2\n`);
  const results = [await download(`${front.url}/a.zip`), await download(`http://you:SECRET3@${front.host}/b.zip`)];
  await download(`${storage.url}/c.zip`);
  expect(results.map((result) => textOf(result))).toEqual(["top", "top"]);
  expect(front.logins()).toEqual([basic("me:SECRET1"), basic("you:SECRET3")]);
  expect(storage.logins()).toEqual([]);
  expect(JSON.stringify(results) + everythingIn(cache)).not.toContain("SECRET");
});
