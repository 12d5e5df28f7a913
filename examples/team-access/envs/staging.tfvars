teams = {
  platform = { role = "admin", members = ["ann", "bo"] }
}
