import { expect, test } from "vitest";
import { normalizeSource, OPENTOFU_REGISTRY, redactSource, RemoteModules } from "../../src/remote";

test.each([
  ["acme/net/aws", "registry.terraform.io/acme/net/aws"],
  ["acme/net/aws//modules/./a/", "registry.terraform.io/acme/net/aws//modules/a"],
  ["Registry.Example.com:443/acme/net/aws", "registry.example.com/acme/net/aws"],
  ["registry.example.com:8443/acme/net/aws", "registry.example.com:8443/acme/net/aws"],
  ["tfr:///acme/net/aws//a?version=1.2.0", "registry.terraform.io/acme/net/aws//a"],
  ["tfr://registry.example.com/acme/net/aws?version=1.2.0", "registry.example.com/acme/net/aws"],
  ["github.com/acme/net", "git::https://github.com/acme/net.git"],
  ["github.com/acme/net/aws", "git::https://github.com/acme/net.git//aws"],
  ["github.com/acme/net.git/a//b?ref=v1", "git::https://github.com/acme/net.git//a/b?ref=v1"],
  ["git::github.com/acme/net?ref=a/b", "git::https://github.com/acme/net.git?ref=a/b"],
  ["bitbucket.org/acme/net//a", "git::https://bitbucket.org/acme/net.git//a"],
  ["git@example.com:acme/net.git//a?ref=v1&depth=1", "git::ssh://git@example.com/acme/net.git//a?depth=1&ref=v1"],
  ["git::git@example.com:acme/net.git", "git::ssh://git@example.com/acme/net.git"],
  ["git::ssh://me@example.com:2222/net", "git::ssh://me@example.com:2222/net"],
  ["https://example.com/net.zip//*/a", "https://example.com/net.zip//*/a"],
  ["./local", "./local"],
])("%s means %s", (written, normal) => {
  expect(normalizeSource(written)).toBe(normal);
  expect(normalizeSource(normal)).toBe(normal);
});

test("OpenTofu has its own default registry", () => {
  expect(normalizeSource("acme/net/aws", OPENTOFU_REGISTRY)).toBe("registry.opentofu.org/acme/net/aws");
});

test.each([
  ["modules/net", "invalid"],
  ["", "invalid"],
  ["github.com/acme", "invalid"],
  ["acme/net/aws//../other", "invalid"],
  ["github.com/acme/net//a/../..", "invalid"],
  ["github.com/acme/net?ref=--orphan", "invalid"],
  ["github.com/acme/net?ref=%2Dx", "invalid"],
  ["git::ssh://-v/net", "invalid"],
  ["git::ssh://-v@example.com/net", "invalid"],
  ["git::ssh://git@example.com/acme/..%2Fother/net", "invalid"],
  ["git::ext::true", "invalid"],
  ["tfr:///acme/net/aws", "invalid"],
  ["s3::https://example.com/net.zip", "unsupported"],
  ["bucket.s3.amazonaws.com/net.zip", "unsupported"],
  ["gcs::https://example.com/net", "unsupported"],
  ["hg::https://example.com/net", "unsupported"],
  ["oci://example.com/net", "unsupported"],
  ["git::file:///srv/net.git", "unsupported"],
  ["/srv/net", "unsupported"],
])("%j is %s, even when trusted", (source, cause) => {
  const remote = new RemoteModules({ trust: { sources: [source] } });
  expect(remote.lookup({ source })).toMatchObject({ kind: "failure", cause });
});

test("only a registry's module has a version", () => {
  const remote = new RemoteModules({ trust: { sources: [] } });
  expect(remote.lookup({ source: "github.com/acme/net", version: "1.0.0" })).toMatchObject({ cause: "invalid" });
});

test.each([
  ["git::https://me:SECRET@example.com/net.git//a?ref=v1", "git::https://example.com/net.git//a?ref=v1"],
  ["git::https://SECRET@example.com/net.git?ref=net@1.0", "git::https://example.com/net.git?ref=net@1.0"],
  ["git::https://me:SE@CRET@example.com/net.git", "git::https://example.com/net.git"],
  ["git::https://me:SE/CRET@example.com/net.git", "git::https://example.com/net.git"],
  ["git::https://me:SE?CRET@example.com/net.git", "(an address with credentials)"],
  ["git@example.com:net.git?sshkey=SECRET&ref=v1", "git@example.com:net.git?ref=v1"],
  ["git::ssh://git@example.com/net.git", "git::ssh://git@example.com/net.git"],
  ["https://example.com/net?archive=zip&sig=SECRET#SECRET", "https://example.com/net?archive=zip"],
  ["s3::https://example.com/net.zip?aws_access_key_secret=SECRET", "s3::https://example.com/net.zip"],
  ["acme/net/aws//a", "acme/net/aws//a"],
])("%s is shown as %s", (source, shown) => {
  expect(redactSource(source)).toBe(shown);
});
