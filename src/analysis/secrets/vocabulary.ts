/** The words of Terraform that messages set as code. Beside a secret, one that is missing here is masked. */
export const VOCABULARY: ReadonlySet<string> = new Set(
  `terraform tfloop plan apply state mv check -target KEY k v condition sensitive known after not in the files
  true false null for if for_each count index each key value dynamic content iterator labels moved from to
  var local module data output self path resource provider lifecycle depends_on ignore_changes default nullable
  type optional any bool string number list set map object tuple`.split(/\s+/),
);
