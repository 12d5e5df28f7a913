const ADDRESS = /(?::\/\/|::|git@|github\.com\/|bitbucket\.org\/|amazonaws\.com\/|googleapis\.com\/)[^\s"]+/g;
const USER = /(?<=:\/\/)(?!git@)[^\s"/]+(?=@)|(?<=:\/\/)[^\s"/:@]+:[^\s"@]+(?=@)/g;
/** Any parameter may be a key or a signature, so only those that are known to be harmless are left. */
const PARAMETER = /(?<=[?&](?!(?:ref|depth|archive|version)=)[\w.-]{1,64}=)[^\s"&]+/g;

/** Blanks out the user, password and keys of each address in the text, and keeps its length. */
export function withoutCredentials(text: string): string {
  const blank = (secret: string): string => "*".repeat(secret.length);
  return text.replace(ADDRESS, (address) => address.replace(USER, blank).replace(PARAMETER, blank));
}
