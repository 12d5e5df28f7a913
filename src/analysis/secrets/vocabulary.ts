/** The words that our own messages set as code, which the mask cannot tell from a value. A test keeps the list whole. */
export const VOCABULARY: ReadonlySet<string> = new Set(
  `terraform tfloop plan apply state mv check -target KEY k v condition sensitive known after not in the files
  true false null for if for_each count index each key value dynamic content iterator labels moved from to
  var local module data output self path resource provider lifecycle depends_on ignore_changes default nullable
  prevent_destroy removed destroy rm import alias assert init tofu inputs roots exclude yml alltrue items terragrunt --download
  type optional any bool string number list set map object tuple
  0 1 1h30m %v nan id item providers concat csvdecode flatten join length lookup merge setproduct toset try values`.split(
    /\s+/,
  ),
);
