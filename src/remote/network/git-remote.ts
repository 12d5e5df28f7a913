import { percentDecoded, withoutLogin } from "../support/address";
import { DownloadError, statusError, timeoutError } from "../support/failure";
import type { Context } from "./context";
import { jobAuthorization, runGit, type GitCommand, type GitSetting } from "./git-environment";
import { loginOf, redirectOf } from "./http";

/** One way to reach a repository. */
interface Route {
  /** After `insteadOf`, and without a login. */
  readonly url: string;
  readonly settings: readonly GitSetting[];
  /** A header for the origin of `url`. */
  readonly authorization?: string;
}

/** Stands for the repository in a command. Git rewrites a URL once, so ours is not given a login again. */
export const REMOTE = "tfloop:package";

const MAX_REDIRECTS = 3;
const ADVERTISEMENT = "/info/refs?service=git-upload-pack";

/** The settings of `http.*` that say how to get through to a server, and not who we are. */
const NEUTRAL_SETTINGS = /^http\.(proxy|proxyauthmethod|sslcainfo|sslcapath|sslbackend|version)$/;

/** Git reached the repository, and did not get what it asked for. */
export class FetchRefused extends DownloadError {}

/** A repository on a server, with each way to reach it that the package's trust allows. */
export class GitRemote {
  private constructor(
    private readonly host: string,
    private routes: readonly Route[],
  ) {}

  static open(context: Context, url: URL): Promise<GitRemote> {
    return context.once(`remote ${url.href}`, async () => {
      const routes =
        context.access === "trusted" ? await trustedRoutes(context, url) : [await publicRoute(context, url)];
      return new GitRemote(url.host, routes);
    });
  }

  /** The output of a command that has REMOTE among its arguments. */
  async run(context: Context, command: Pick<GitCommand, "args" | "repository" | "written">): Promise<string> {
    const failures: DownloadError[] = [];
    for (let route of this.routes) {
      for (let redirects = 0; ; redirects++) {
        const settings = settingsOf(route);
        const asUser = context.access === "trusted";
        const { succeeded, stdout, stderr } = await runGit(context, { ...command, host: this.host, asUser, settings });
        if (succeeded) {
          this.routes = [route];
          return stdout.toString();
        }
        const isRedirect = /returned error: 30\d/.test(stderr) && redirects < MAX_REDIRECTS;
        const next = isRedirect ? await redirected(context, route) : undefined;
        if (!next) {
          failures.push(failureOf(this.host, stderr));
          break;
        }
        route = next;
      }
      const failure = failures.at(-1);
      if (failure && (failure instanceof FetchRefused || failure.reason === "timeout")) throw failure;
    }
    // What a server said tells more than a way to it that is closed.
    throw failures.findLast(({ reason }) => reason !== "network") ?? failures[0] ?? failureOf(this.host, "");
  }
}

/** The user's own ways come first, since the job's token reads no other private repository. */
async function trustedRoutes(context: Context, url: URL): Promise<Route[]> {
  const { job } = context;
  const server = job && new URL(job.serverUrl);
  const routes = await userRoutes(context, url);
  // A runner seldom has an SSH key, and GitHub serves the same path over HTTPS.
  const origin = url.hostname === server?.hostname ? server.origin : url.host === "github.com" && "https://github.com";
  if (url.protocol === "ssh:" && origin) routes.push(...(await userRoutes(context, new URL(origin + url.pathname))));

  const toServer = routes.find((route) => server && webUrl(route.url)?.origin === server.origin);
  return job && toServer ? [...routes, { ...toServer, authorization: jobAuthorization(job.token) }] : routes;
}

async function userRoutes(context: Context, written: URL): Promise<Route[]> {
  const rewritten = await rewrite(context, withoutLogin(written));
  const web = webUrl(rewritten);
  if (!web) return [{ url: rewritten, settings: [] }];

  const url = withoutLogin(web).href;
  const hasHeader = (await httpSettings(context, url)).some(([key]) => key === "http.extraheader");
  const settings = hasHeader ? [NO_REDIRECTS] : [];
  const login = loginOf(written) && written.origin === web.origin ? written : web;
  const withLogin = { url, settings, authorization: loginOf(login) };
  if (!login.username || login.password) return [withLogin];
  // `https://name@host` has either a token, or a user whose password a credential helper knows.
  return [withLogin, { url, settings: [...settings, ["credential.username", percentDecoded(login.username)]] }];
}

/** A mirror that the user has put in place of github.com is used, but neither SSH nor a login. */
async function publicRoute(context: Context, written: URL): Promise<Route> {
  const direct = new URL(`https://${written.host}${written.pathname}`);
  const rewritten = await rewrite(context, direct);
  if (/^(file:\/\/|\/)/.test(rewritten)) return { url: rewritten, settings: [] };
  const url = withoutLogin(webUrl(rewritten) ?? direct).href;
  const settings = (await httpSettings(context, url)).filter(([key]) => NEUTRAL_SETTINGS.test(key));
  return { url, settings: [...settings, NO_REDIRECTS] };
}

async function rewrite(context: Context, { href, host }: URL): Promise<string> {
  const { succeeded, stdout } = await runGit(context, {
    args: ["ls-remote", "--get-url", "--", href],
    host,
    asUser: true,
  });
  if (!succeeded) throw new DownloadError("local", "git cannot read its configuration");
  return stdout.toString().trim();
}

async function httpSettings(context: Context, url: string): Promise<GitSetting[]> {
  const args = ["config", "-z", "--get-urlmatch", "http", url];
  const { stdout } = await runGit(context, { args, host: new URL(url).host, asUser: true });
  return [...stdout.toString().matchAll(/([^\n\0]+)\n([^\0]*)\0/g)].map(([, key = "", value = ""]) => [key, value]);
}

function webUrl(url: string): URL | undefined {
  return /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url) : undefined;
}

/** After a redirect, git sends its extra headers to the new host. So where there are any, we follow redirects ourselves. */
const NO_REDIRECTS: GitSetting = ["http.followRedirects", "false"];

function settingsOf({ url, settings, authorization }: Route): GitSetting[] {
  const all: GitSetting[] = [[`url.${url}.insteadOf`, REMOTE], ...settings];
  if (authorization) {
    // The empty value drops other headers, since a server refuses two logins.
    all.push(NO_REDIRECTS, ["http.extraheader", ""], ["http.extraheader", `Authorization: ${authorization}`]);
    // If the header is refused, git would blame a helper's password, and erase it.
    all.push(["credential.helper", ""]);
  }
  // Of the settings of `http.*`, git prefers the one with the longest URL.
  return all.map(([key, value]) => [key.replace(/^http\./, () => `http.${url}.`), value]);
}

/** Where a repository that was renamed has gone. */
async function redirected(context: Context, route: Route): Promise<Route | undefined> {
  const url = webUrl(route.url.replace(/\/?$/, ADVERTISEMENT));
  const next =
    url && redirectOf(context, await context.http.send(context, { url, authorization: route.authorization }));
  if (!next?.href.endsWith(ADVERTISEMENT)) return undefined;
  const moved = withoutLogin(next).href.slice(0, -ADVERTISEMENT.length);
  return next.origin === url?.origin
    ? { ...route, url: moved }
    : { url: moved, settings: [...route.settings.filter(([key]) => NEUTRAL_SETTINGS.test(key)), NO_REDIRECTS] };
}

function failureOf(host: string, stderr: string): DownloadError {
  const status = /(?:returned error:|HTTP) ([345]\d\d)\b/.exec(stderr)?.[1];
  if (status !== undefined) return statusError(host, Number(status));
  if (/could not read (Username|Password)|Authentication failed/.test(stderr)) {
    return new DownloadError("unauthorized", `${host} answered 401 (the repository is private, or does not exist)`);
  }
  if (/Permission denied|Host key verification failed/.test(stderr)) {
    return new DownloadError("unauthorized", `ssh has no key that ${host} accepts, or does not know that host`);
  }
  if (/repository '.*' not found/.test(stderr)) return statusError(host, 404);
  if (/Repository not found|not appear to be a git repository/i.test(stderr)) {
    return new DownloadError("not-found", `${host} has no such repository`);
  }
  if (/too slow|timed out/i.test(stderr)) return timeoutError(host);
  if (/certificate/i.test(stderr))
    return new DownloadError("network", `git does not accept the certificate of ${host}`);
  if (/unable to (access|connect|look up)|Could not read from remote|cannot run ssh/i.test(stderr)) {
    return new DownloadError("network", `git could not reach ${host}`);
  }
  return new FetchRefused("bad-response", `git could not fetch it from ${host}`);
}
